/** Sites as each generator's own guide starts one, with Scout added as docs/generators.md says. */

export const TAGS = '<script type="module" src="/scout/scout.js"></script><scout-assistant></scout-assistant>';
/** They stand only in each site's menu and footer, so no passage may hold them. */
export const FURNITURE = { menu: 'Quince menu entry', footer: '© 2020 Quince footer line' };

/**
 * @typedef {object} Generator
 * @property {string} pages Where its Markdown goes.
 * @property {string} out Where it writes the site.
 * @property {Record<string, string>} files
 * @property {string} install
 * @property {string} build
 */

/** @type {Record<string, Generator>} */
export const GENERATORS = {
  docusaurus: {
    pages: 'docs',
    out: 'build',
    install: 'npm install --no-audit --no-fund @docusaurus/core@3 @docusaurus/preset-classic@3 react@19 react-dom@19',
    build: 'npx docusaurus build --no-minify',
    files: {
      'package.json': '{ "private": true }',
      'docusaurus.config.js': `export default ${JSON.stringify({
        title: 'Handbook',
        url: 'https://example.com',
        baseUrl: '/',
        onBrokenLinks: 'ignore',
        onBrokenAnchors: 'ignore',
        markdown: { format: 'detect', hooks: { onBrokenMarkdownLinks: 'ignore', onBrokenMarkdownImages: 'ignore' } },
        presets: [['classic', { blog: false, docs: { routeBasePath: '/', editUrl: 'https://example.com/edit/' } }]],
        themeConfig: {
          navbar: { items: [{ to: '/', label: FURNITURE.menu }] },
          footer: { copyright: FURNITURE.footer },
        },
        plugins: ['./scout.js'],
      })};`,
      'scout.js': `export default () => ({ name: 'scout', injectHtmlTags: () => ({ postBodyTags: ['${TAGS}'] }) });`,
    },
  },
  starlight: {
    pages: 'src/content/docs',
    out: 'dist',
    install: 'npm install --no-audit --no-fund astro@5 @astrojs/starlight@0.36',
    build: 'npx astro build',
    files: {
      'package.json': '{ "private": true, "type": "module" }',
      'astro.config.mjs': `import starlight from '@astrojs/starlight';
        export default { integrations: [starlight({
          title: '${FURNITURE.menu}', pagefind: false, credits: true, editLink: { baseUrl: 'https://example.com/edit/' },
          components: { SkipLink: './src/Scout.astro', Head: './src/Head.astro' },
        })] };`,
      'src/content.config.ts': `import { defineCollection } from 'astro:content';
        import { docsLoader } from '@astrojs/starlight/loaders';
        import { docsSchema } from '@astrojs/starlight/schema';
        export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
      'src/Scout.astro': `---\nimport SkipLink from '@astrojs/starlight/components/SkipLink.astro';\n---\n<SkipLink />${TAGS.replace('<script', '<script is:inline').replace('<scout-assistant', '$& transition:persist')}`,
      'src/Head.astro': `---\nimport Head from '@astrojs/starlight/components/Head.astro';\nimport { ClientRouter } from 'astro:transitions';\n---\n<Head /><ClientRouter />`,
    },
  },
  mkdocs: {
    pages: 'docs',
    out: 'site',
    install: 'python3 -m venv .venv && .venv/bin/pip install --quiet "mkdocs-material==9.*"',
    build: '.venv/bin/mkdocs build --quiet',
    files: {
      'mkdocs.yml': JSON.stringify({
        site_name: FURNITURE.menu,
        // Instant navigation works only at the site's own address.
        site_url: 'ORIGIN',
        copyright: FURNITURE.footer,
        theme: {
          name: 'material',
          font: false,
          custom_dir: 'overrides',
          features: ['navigation.instant', 'navigation.footer'],
        },
        markdown_extensions: ['tables', 'fenced_code', { toc: { permalink: true } }],
      }),
      'overrides/main.html': `{% extends "base.html" %}{% block scripts %}{{ super() }}${TAGS}{% endblock %}`,
    },
  },
};
