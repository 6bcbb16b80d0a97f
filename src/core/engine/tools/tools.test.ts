import { beforeAll, describe, expect, it } from 'vitest';
import { converse, openExample } from '../../../../test/support/packages.ts';
import { compile } from '../../knowledge/compile.ts';
import { openKnowledge } from '../../knowledge/knowledge.ts';
import { Scout } from '../scout.ts';

let shop: Scout, portfolio: Scout, software: Scout, guesthouse: Scout;
beforeAll(async () => {
  shop = await openExample('shop');
  portfolio = await openExample('portfolio');
  software = await openExample('software');
  guesthouse = await openExample('guesthouse');
});

const ask = async (scout: Scout, question: string) => (await scout.ask(question)).answer;
const ids = async (scout: Scout, question: string) => (await ask(scout, question)).sources.map(({ id }) => id);

describe('list', () => {
  it.each([
    ['Which tire is cheapest?', ['commuter.price']],
    ['what is your most expensive service', ['brake-pads.price']],
    ['which service is quickest', ['rotation.time']],
    ['which tires are under $130', ['commuter.price', 'meridian.price']],
    ['do you have winter tires', ['frostline.season']],
  ])('answers "%s"', async (question, sources) => expect(await ids(shop, question)).toEqual(sources));

  it('counts', async () =>
    expect((await ask(software, 'how many plans are there')).text).toMatch(/^Quillbase has 3 plans/));

  it('says how many offerings it left out', async () => {
    expect((await ask(shop, 'what do you offer?')).text).toMatch(/Wheel alignment: \$89[^]*and 4 more$/);
  });

  it.each(['which is the cheapest plan with single sign-on', 'which plans under $50 have SSO'])(
    'filters before it measures: "%s"',
    async (question) => {
      expect(await ids(software, question)).toEqual(['fleet.price']);
    },
  );

  it('is unsure where it would have to pass over a word', async () => {
    const { stance, related } = await ask(guesthouse, 'my uncle uses a wheelchair, which room would be ideal');
    expect(stance).toBe('unknown');
    expect(related!.map(({ id }) => id)).toContain('garden.wheelchair accessible');
  });

  it('lists all of a type, whatever the closing verb', async () => {
    expect((await ask(portfolio, 'which projects has she built')).text).toMatch(/TrailMix[^]*LedgerLite/);
  });

  it('leaves out an entity whose fact says no', async () => {
    expect(await ids(guesthouse, 'which room is wheelchair accessible')).toEqual(['garden.wheelchair accessible']);
  });
});

describe('get', () => {
  it('keeps the topic that stands inside a cue', async () => {
    expect(await ids(shop, 'where is the sauna located')).toEqual([]);
  });

  it('tells an amount from a price', async () => {
    expect(await ids(software, 'how much storage does Fleet have')).toEqual(['fleet.storage']);
  });

  it('finds an entity by a fact, and gives the one that was asked for', async () => {
    expect(await ids(guesthouse, 'how much is the room with a king bed')).toEqual(['garden.price']);
  });

  it('does not read a value as the id of its own entity', async () => {
    expect((await ask(guesthouse, 'what view does the Garden Suite have')).text).toBe('Garden Suite\nView: garden');
  });

  it('takes no source for a figure alone', async () => {
    expect(await ids(guesthouse, 'can my 3 nephews go kayaking')).not.toContain('checkin');
  });

  it('is unsure where no fact of the entity fits', async () => {
    expect(await ask(guesthouse, 'how crowded is the Bunk Room')).toMatchObject({ stance: 'unknown', sources: [] });
  });
});

describe('a person’s record', () => {
  it.each(['what technologies has she worked with', 'which programming languages does she know'])(
    'is gathered, strongest first: "%s"',
    async (question) => {
      const owners = (await ids(portfolio, question)).map((id) => id.split('.')[0]);
      expect(owners).toEqual(['helpdesk', 'skyfold', 'trailmix', 'ledgerlite', 'systems-course']);
    },
  );

  it('is not denied a deed for the title that it sounds like', async () => {
    expect((await ask(portfolio, 'has she managed servers')).stance).toBe('unknown');
  });
});

describe('compare', () => {
  it('goes on with the one that was picked', async () => {
    const answers = await converse(software, ['Solo vs Fleet', 'which one has phone support', 'how much is it']);
    expect(answers[2]!.sources.map(({ id }) => id)).toEqual(['fleet.price']);
  });

  it('leads with the outcome, and sets the facts side by side', async () => {
    const { text, table } = await ask(shop, 'Compare the Frostline and the Meridian');
    expect(text).toMatch(/^Larkspur Meridian has the lowest price: \$129 each\./);
    expect(table!.head).toEqual(['', 'Norvik Frostline', 'Larkspur Meridian']);
    expect(table!.rows).toContainEqual(['Warranty', '30,000 miles', '70,000 miles']);
  });

  it('remembers what was compared', async () => {
    const answers = await converse(shop, ['Frostline vs Meridian', 'which one has the longer warranty?']);
    expect(answers[1]!.sources[0]!.id).toBe('meridian.warranty');
    const [, second] = await converse(shop, ['Frostline vs Meridian', 'What does the second one cost?']);
    expect(second!.sources.map(({ id }) => id)).toEqual(['meridian.price']);
  });

  it.each([
    ['is the Commuter cheaper than the Ridgeback?', 'yes'],
    ['is the Ridgeback cheaper than the Commuter?', 'no'],
  ])('answers "%s" with %s', async (question, stance) => expect((await ask(shop, question)).stance).toBe(stance));
});

describe('match', () => {
  it.each([
    ['We need React and Go', 'fit'],
    ['Requirements:\n- React\n- Kubernetes\n- Go or Rust', 'partial-fit'],
    ['We need Kubernetes, Scala and Kafka', 'not-fit'],
    ['We need React and Scala. Is Imani a match?', 'partial-fit'],
  ])('holds %j to be %s', async (needs, stance) => expect((await ask(portfolio, needs)).stance).toBe(stance));

  it('says what is met, how strongly, and what is missing', async () => {
    const { text } = await ask(portfolio, 'We need Terraform, C and Kubernetes');
    expect(text).toContain('✓ Terraform: Skyfold Systems (internship)');
    expect(text).toContain('✓ C: Systems Programming (course)');
    expect(text).toContain('✗ Kubernetes');
  });
});

describe('hours', () => {
  it.each([
    ['is the galley open on wednesday', 'yes'],
    ['is the galley open monday', 'no'],
    ['is the galley closed on monday', 'yes'],
    ['is the galley open at 4pm on friday', 'no'],
    ['is the cafe open on sunday', 'yes'],
  ])('answers "%s" with %s', async (question, stance) => expect((await ask(guesthouse, question)).stance).toBe(stance));

  it('gives mixed for days that differ', async () =>
    expect((await ask(shop, 'are you open on weekends?')).stance).toBe('mixed'));
});

it('tells where something is attested, with its strength', async () => {
  expect((await ask(portfolio, 'where has Imani used Python?')).text).toMatch(/Skyfold Systems.*\(internship\)/);
});

it('describes an entity, and the site', async () => {
  expect((await ids(portfolio, 'tell me about LedgerLite'))[0]).toBe('ledgerlite-about');
  expect(await ids(software, 'what is this site')).toEqual(['about']);
});

describe('the allowlist', () => {
  const open = async (tools: string) => {
    const settings = { path: 'scout.yaml', text: `format: 1\nname: Kiosk\nlanguage: en\ntools: [${tools}]` };
    const text = 'entities: [{id: a, name: Tea, facts: {price: $2}}, {id: b, name: Cocoa, facts: {price: $3}}]';
    return new Scout(await openKnowledge(await compile(settings, [{ path: 'menu.yaml', text }])));
  };

  it('keeps a tool that is left out from running', async () => {
    expect((await ask(await open('compare'), 'compare tea and cocoa')).table).toBeDefined();
    expect((await ask(await open('search'), 'compare tea and cocoa')).table).toBeUndefined();
  });

  it('fails closed on a name that it does not know', () => expect(open('search, email')).rejects.toThrow(/tools/));
});
