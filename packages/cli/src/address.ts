import { BlockList, isIP } from 'node:net';

const PRIVATE_NETWORKS = new BlockList();
for (const range of [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '::1/128',
  'fc00::/7',
  'fe80::/10',
]) {
  const [network, bits] = range.split('/') as [string, string];
  PRIVATE_NETWORKS.addSubnet(network, Number(bits), isIP(network) === 6 ? 'ipv6' : 'ipv4');
}

/** Whether the address is on the public internet, and not on a developer's machine or private network. */
export function isPublic({ hostname }: URL): boolean {
  const address = hostname.replace(/^\[|\]$|\.$/g, '');
  if (isIP(address)) return !PRIVATE_NETWORKS.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4');
  return address.includes('.') && !/\.(localhost|local|internal|home\.arpa)$/.test(address);
}

export const hasScheme = (text: string): boolean => /^[a-z][a-z\d+.-]*:\/\//i.test(text.trim());

/**
 * Parses an address as people type it. Without a scheme, `example.com` gets HTTPS and `localhost:5173` gets
 * HTTP.
 */
export function parseAddress(text: string): URL {
  const typed = text.trim();
  const full = hasScheme(typed) ? typed : `http://${typed}`;
  if (!/^https?:\/\/[^./\\]/i.test(full) || !URL.canParse(full)) {
    throw new Error(
      `"${text}" is not a web address. Serve the site, and give one such as http://localhost:5173/.`,
    );
  }
  const url = new URL(full);
  return !hasScheme(typed) && isPublic(url) ? new URL(`https://${typed}`) : url;
}
