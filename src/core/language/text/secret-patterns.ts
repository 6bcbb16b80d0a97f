/** The words that introduce a secret in English, Spanish, German and French, as alternatives of a pattern. */
export const SECRET_LABEL = {
  names:
    'password|passwd|passphrase|passcode|secret|token|(?:api|secret|access|private|licen[sc]e)[ _-]?key|contraseña|passwort|kennwort|mot de passe',
  verbs: 'is|es|ist|lautet|est',
};

/** Placeholders that documentation shows instead of a real secret: `your_key`, `xxxxxx`. */
export const PLACEHOLDER = /x{6}|\*{4}|•{4}|example|your[_-]|<\w|\$\{?\p{Lu}|\.{3}|…|:(password|pass|secret)@/iu;
