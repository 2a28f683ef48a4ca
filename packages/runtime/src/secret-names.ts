// This is the one list of the names of secrets, which schemas, results, links and the checks all use. Each pattern is
// matched against a name's words, in lower case and separated by spaces.

/** Matches what a person enters to sign in or to pay. An agent neither sees nor fills in these fields. */
const ENTERED =
  /pass ?(w(or)?d|code|phrase)|^(user )?pass\d?$|\b(pwd?|cv[vc]\w*|csc|t?otp( code)?)\b|(card|\bcc) ?(num(ber)?|no\b|exp\w*|code)|credit ?card$|\bexp (month|year)|(security|verification|auth(entication)?|one ?time|2 ?fa|mfa|factor|recovery|sms) ?code|비밀 ?번호|패스워드|암호(?!화)|(카드|인증) ?번호|(보안|인증) ?코드/;

/** Matches keys and identity numbers. An agent may fill in such a field, but is never shown its value. */
const PRIVATE =
  /\b(secret|credential|ssn|iban)|(^|(card|atm|account|bank|login|security|digit|new|old|current) )pin|(card|atm|security) pin (code|number)|(social security|resident registration)( number)?|(api|secret|private|access) ?key|(api|access|auth|bearer|refresh|session) ?token|sess(ion)? ?id|(seed|recovery) phrase|주민(등록)? ?번호/;

// The secret must end the name, because "password length" is not a secret. Only the listed suffixes may follow it.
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

/**
 * Whether only the person may fill in a field of this name. A match anywhere in the name counts, as in
 * `password_new`.
 */
export function isEnteredSecret(name: string): boolean {
  const words = nameWords(name);
  return ENTERED.test(words) && !/pass.*(mail|user ?name)$/.test(words);
}

/** Whether a value of this name is itself a secret. */
export function namesSecret(name: string): boolean {
  return ENDS_IN_SECRET.test(nameWords(name));
}
