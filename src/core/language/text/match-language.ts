const primary = (tag: string): string | undefined => tag.toLowerCase().split(/[-_]/)[0];

/** The available language that serves the first wanted one that any does: `pt-BR` itself, else any `pt`. */
export function matchLanguage<Tag extends string>(wanted: string[], available: Tag[]): Tag | undefined {
  return wanted
    .flatMap((tag) => [
      ...available.filter((each) => each.toLowerCase() === tag.toLowerCase()),
      ...available.filter((each) => primary(each) === primary(tag)),
    ])
    .at(0);
}
