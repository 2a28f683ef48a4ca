/**
 * The code of every rule. `checkTools` applies those up to `descriptors-too-large`. The rest need markup or a live
 * page.
 */
export const RULE_CODES = [
  'vague-name',
  'long-name',
  'short-description',
  'restates-name',
  'long-description',
  'undescribed-parameter',
  'untyped-parameter',
  'long-parameter-description',
  'secret-parameter',
  'unfillable-field',
  'refused-schema',
  'missing-consent',
  'readonly-write',
  'similar-tools',
  'too-many-tools',
  'descriptors-too-large',
  'invalid-markup',
  'bare-form',
  'iframe-tool',
  'no-tools',
  'registration-failed',
  'registration-churn',
  'manifest-mismatch',
  'origin-trial',
] as const;

export type RuleCode = (typeof RULE_CODES)[number];
