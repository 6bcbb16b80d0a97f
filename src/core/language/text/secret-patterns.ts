/** The words that introduce a secret in English, Spanish, German and French, as alternatives of a pattern. */
export const SECRET_LABEL = {
  names:
    'password|passwd|passphrase|passcode|secret|token|(?:api|secret|access|private|licen[sc]e)[ _-]?key|contraseña|passwort|kennwort|mot de passe',
  verbs: 'is|es|ist|lautet|est',
};

/** What documentation writes in a secret's place. */
export const PLACEHOLDER = /x{6}|\*{4}|•{4}|example|your[_-]|<\w|\$\{?\p{Lu}|\.{3}|…|:(password|pass|secret)@/iu;
