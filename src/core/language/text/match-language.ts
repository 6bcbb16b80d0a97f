const primary = (tag: string): string | undefined => tag.toLowerCase().split(/[-_]/)[0];

/** The best available tag for the first wanted language that has one. For `pt-BR`: `pt-BR` itself, else any `pt`. */
export function matchLanguage<Tag extends string>(wanted: string[], available: Tag[]): Tag | undefined {
  return wanted
    .flatMap((tag) => [
      ...available.filter((each) => each.toLowerCase() === tag.toLowerCase()),
      ...available.filter((each) => primary(each) === primary(tag)),
    ])
    .at(0);
}
