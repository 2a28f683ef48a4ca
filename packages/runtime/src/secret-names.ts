// The one list of names by which secrets are known, in schemas, results, links and the checks.
// Each entry is matched against a name's words, in lower case and with spaces between them.

/** What a person enters to sign in or to pay. An agent neither sees nor fills these. */
const ENTERED =
  /pass ?(w(or)?d|code|phrase)|^(user )?pass\d?$|\b(pwd?|cv[vc]\w*|csc|t?otp( code)?)\b|(card|\bcc) ?(num(ber)?|no\b|exp\w*|code)|credit ?card$|\bexp (month|year)|(security|verification|auth(entication)?|one ?time|2 ?fa|mfa|factor|recovery|sms) ?code|비밀 ?번호|패스워드|암호(?!화)|(카드|인증) ?번호|(보안|인증) ?코드/;

/** Keys and identity numbers. An agent may be given one to fill in, but is never shown one. */
const PRIVATE =
  /\b(secret|credential|ssn|iban)|(^|(card|atm|account|bank|login|security|digit|new|old|current) )pin|(card|atm|security) pin (code|number)|(social security|resident registration)( number)?|(api|secret|private|access) ?key|(api|access|auth|bearer|refresh|session) ?token|sess(ion)? ?id|(seed|recovery) phrase|주민(등록)? ?번호/;

// A name that goes on is about the secret, as "password length" is, unless it goes on like this.
const ENDS_IN_SECRET = new RegExp(
  `(${ENTERED.source}|${PRIVATE.source})s? ?(confirm(ation)?|again|repeat|hash|digest|num(ber)?|no|value|answer|\\d|확인)?$`,
);

export function nameWords(name: string): string {
  return name
    .normalize()
    .replace(/[a-z](?=[A-Z])|[A-Z](?=[A-Z][a-z]{2})/g, '$& ')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
    .toLowerCase();
}

/** Whether a field of this name is for the person alone. In doubt it is, as with `password_new`. */
export function isEnteredSecret(name: string): boolean {
  const words = nameWords(name);
  return ENTERED.test(words) && !/pass.*(mail|user ?name)$/.test(words);
}

/** Whether a value of this name is itself a secret. */
export function namesSecret(name: string): boolean {
  return ENDS_IN_SECRET.test(nameWords(name));
}
