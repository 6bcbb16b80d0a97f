import { describe, expect, it } from 'vitest';
import { importOf, textsOf } from '../../../../test/support/documents.ts';
import { convert } from '../convert.ts';
import { Exclusions } from '../document/exclusions.ts';

const sectionsOf = async (html: string) =>
  (await importOf({ 'a.html': html })).passages.map(({ title, text }) => [title, text]);

describe('protected email addresses', () => {
  const code = (text: string) => Buffer.from([0x7c, ...Buffer.from(text).map((byte) => byte ^ 0x7c)]).toString('hex');
  const path = '/cdn-cgi/l/email-protection';
  it.each([
    [`<a href="${path}" data-cfemail="${code('zoë@kiln.example')}">[email&#160;protected]</a>`, 'zoë@kiln.example'],
    [
      `<a href="${path}#${code('jo@kiln.example?subject=Hi')}">Jo</a>`,
      '[Jo (jo@kiln.example)](mailto:jo@kiln.example?subject=Hi)',
    ],
    [
      `<a href="https://kiln.example${path}#${code('jo@kiln.example')}">[email protected]</a>`,
      '[jo@kiln.example](mailto:jo@kiln.example)',
    ],
  ])('restores %s', async (markup, expected) => {
    const [text] = await textsOf('a.html', `<p>Write to ${markup} today.</p>`);
    expect(text?.replaceAll('\\', '').replace(/<(.*@.*)>/, '[$1](mailto:$1)')).toBe(`Write to ${expected} today.`);
  });

  it('drops the sentence of one that is damaged', async () => {
    const html = '<p>Write to <span data-cfemail="7cz">[email protected]</span>. Or call in.</p>';
    expect(await textsOf('a.html', html)).toEqual(['Or call in.']);
  });
});

describe('readers’ comments', () => {
  const said = '<p>Firing is free.</p>';
  it.each([
    `<h3>2 replies</h3><ol class="commentlist"><li>${said}</li></ol>`,
    `<div class="wp-block-comments">${said}</div>`,
    `<div id="disqus_thread">${said}</div>`,
    `<section class="field field--type-comment"><h2>Kommentare</h2>${said}</section>`,
    `<div itemscope itemtype="https://schema.org/Comment">${said}</div>`,
    `<section id="comments"><h2>Talk</h2><div class="comment">${said}</div></section>`,
    `<div class="postComments"><b class="userName">ann</b>${said}</div>`,
    `<div class="commentaire"><time>Monday</time>${said}</div>`,
    `<div class="comments"><h2>4 Comments</h2>${said}</div>`,
  ])('leaves out %s, with a note', async (comments) => {
    const bytes = Buffer.from(`<main><h1>Kiln</h1><p>Firing costs $9.</p>${comments}</main>`);
    const { documents, notes } = await convert([{ path: 'a.html', format: 'html', bytes }], {
      exclusions: new Exclusions([]),
    });
    expect(documents[0]?.passages.map(({ text }) => text)).toEqual(['Firing costs $9.']);
    expect(notes).toEqual(['Readers’ comments: 1 left out, in a.html (1).']);
  });

  it.each([
    `<section class="testimonials"><div class="comment"><div class="comment-body">${said}</div></div></section>`,
    `<div class="customer-comments"><blockquote>${said}<cite class="author">Ann</cite></blockquote></div>`,
    `<section id="comments"><h2>Comments</h2>${said}<pre><span class="comment"># Hot</span></pre></section>`,
    `<article class="post has-comments"><time>Monday</time>${said}</article>`,
    `<section id="public-comment"><time>Monday</time>${said}</section>`,
    `<div class="comment">${said}</div>`,
  ])('keeps %s', async (html) => {
    expect((await textsOf('a.html', html)).join()).toContain('Firing is free.');
  });
});

describe('offers', () => {
  const product = (data: object, body = '', lang = 'en') =>
    textsOf(
      'a.html',
      `<html lang="${lang}"><script type="application/ld+json">${JSON.stringify({ name: 'Jug', ...data })}</script>${body}`,
    );
  const euros = (price: unknown, rest = {}) => ({ price, priceCurrency: 'EUR', ...rest });

  it('words the stock in the page’s language', async () => {
    expect(await product({ offers: euros(14, { availability: 'http://schema.org/SoldOut' }) }, '', 'de')).toEqual([
      'Jug – Preis: 14 EUR.',
      'Jug – Verfügbarkeit: ausverkauft.',
    ]);
  });

  it('puts the stock in the product’s own section', async () => {
    const page = '<h1>Jug</h1><p>Holds a pint.</p><h2>Care</h2><p>Wash it.</p>';
    expect(await product({ offers: { availability: 'PreOrder' } }, page)).toEqual([
      'Holds a pint.\n\nJug – availability: available to pre-order.',
      'Wash it.',
    ]);
  });

  it('tells offers and variants apart, or says nothing of their stock', async () => {
    const [small, large] = [euros(9, { availability: 'InStock' }), euros(9, { availability: 'OutOfStock' })];
    expect(
      await product({
        offers: [
          { ...small, name: 'S' },
          { ...large, name: 'L' },
        ],
      }),
    ).toContain('Jug – availability: in stock (S); out of stock (L).');
    expect(
      await product({
        hasVariant: [
          { size: 'S', offers: small },
          { size: 'L', offers: large },
        ],
      }),
    ).toContain('Jug (L) – availability: out of stock.');
    expect(await product({ offers: [small, large] })).toEqual(['Jug – price: 9 EUR.']);
  });

  it('takes only the current price', async () => {
    const priceSpecification = [
      euros(30, { priceType: 'https://schema.org/StrikethroughPrice' }),
      euros(12, { validThrough: '2001-01-01' }),
      euros(20),
    ];
    expect(await product({ offers: { priceSpecification } })).toEqual(['Jug – price: 20 EUR.']);
    for (const old of ['<del>1.200,00 €</del>', '<span hidden>€1,200</span>'])
      expect(await product({ offers: euros('1200.00') }, `<p>${old} Now 950 €.</p>`)).toEqual(['Now 950 €.']);
  });
});

describe('headings', () => {
  it.each([
    ['<h2>Wheel<br>throwing for <br/>beginners</h2>', 'Wheel throwing for beginners'],
    ['<p><b>Wheel<br>throwing</b></p>', 'Wheel throwing'],
    ['<h2>陶芸<br>教室</h2>', '陶芸教室'],
    ['<div role="heading" aria-level="2">Glazes</div>', 'Glazes'],
  ])('reads %s as one phrase', async (heading, title) => {
    expect(await sectionsOf(`${heading}<p>1 High St<br>Ayr</p>`)).toEqual([[title, '1 High St, Ayr']]);
  });
});

describe('accordions', () => {
  const QUESTIONS = ['Is clay included?', 'I am new. Where do I start?'];
  const LABELS = ['Clay', 'First visit'];
  it.each([
    [QUESTIONS, 'ul', '<li><a href="#">Q</a><div>A</div></li>'],
    [QUESTIONS, 'ol', '<li><button>Q<span>+</span></button><div hidden>A</div></li>'],
    [QUESTIONS, 'div class="faq"', '<div><div>Q<i class="material-icons">expand_more</i></div><div>A</div></div>'],
    [QUESTIONS, 'div id="faqs"', '<span>Q</span>A'],
    [QUESTIONS, 'div', '<div><div class="w-dropdown-toggle">Q</div><nav style="display:none">A</nav></div>'],
    [LABELS, 'div', '<div class="accordion-item"><div class="title">Q</div><div>A</div></div>'],
    [LABELS, 'ol', '<li><details><summary>Q</summary>A</details></li>'],
    [LABELS, 'dl', '<dt><button aria-expanded="false">Q</button></dt><dd hidden>A</dd>'],
    [LABELS, 'div', '<button class="accordion">Q</button><div class="panel">A</div>'],
    [
      LABELS,
      'div',
      '<div class="faq-item"><input type="checkbox"><label class="faq-label">Q</label><div>A</div></div>',
    ],
  ])('makes a section of each of %j in <%s>%s', async (labels, outer, item) => {
    const items = labels.map((label, at) => item.replace('A', `<p>Answer ${at}.</p>`).replace('Q', label));
    expect(await sectionsOf(`<h2>Classes</h2><${outer}>${items.join('')}</${outer.split(' ')[0]}>`)).toEqual(
      labels.map((label, at) => [`Classes › ${label}`, `Answer ${at}.`]),
    );
  });
});
