import * as v from 'valibot';
import type { Finding } from '../../../runtime/src/checks/index.js';
import { isPublic } from '../address.js';

/** A token's JSON comes after one version byte, a 64-byte signature and a 4-byte length. */
const PAYLOAD_START = 69;

const Payload = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    origin: v.pipe(v.string(), v.url()),
    feature: v.pipe(v.string(), v.regex(/webmcp/i)),
    expiry: v.number(),
    isSubdomain: v.optional(v.boolean()),
    isThirdParty: v.optional(v.boolean()),
  }),
);
type TrialToken = v.InferOutput<typeof Payload>;

function readToken(token: string): TrialToken[] {
  const parsed = v.safeParse(Payload, Buffer.from(token, 'base64').subarray(PAYLOAD_START).toString());
  return parsed.success ? [parsed.output] : [];
}

function covers({ origin, isSubdomain, isThirdParty }: TrialToken, page: URL): boolean {
  const issuedFor = new URL(origin);
  // A third-party token names the origin of the script that adds it, so it may be valid on any page.
  if (isThirdParty || issuedFor.origin === page.origin) return true;
  return (
    Boolean(isSubdomain) && issuedFor.protocol === page.protocol && page.host.endsWith(`.${issuedFor.host}`)
  );
}

/** Checks that one of the page's origin-trial tokens switches WebMCP on. Signatures are not verified. */
export function checkOriginTrial(page: URL, tokens: string[], now: number = Date.now()): Finding[] {
  if (!isPublic(page)) return [];
  const trials = tokens.flatMap(readToken);
  const expiries = trials.filter((trial) => covers(trial, page)).map((trial) => trial.expiry * 1000);
  if (expiries.some((expiry) => expiry > now)) return [];
  let fault = 'The page has no origin-trial token for WebMCP';
  if (expiries.length) {
    fault = `The origin-trial token expired on ${new Date(Math.max(0, ...expiries)).toISOString().slice(0, 10)}`;
  } else if (trials.length) {
    fault = `The origin-trial token is for ${trials[0]!.origin}`;
  }
  return [
    {
      code: 'origin-trial',
      place: page.href,
      message: `${fault}, so Chrome and Edge show agents none of its tools.`,
      fix: `Get a token for ${page.origin}, and send it as an Origin-Trial header or in <meta http-equiv="origin-trial">.`,
    },
  ];
}
