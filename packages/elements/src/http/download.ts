import type { HttpAnswer } from './fetch-answer.js';

/** Hands the person a file that has arrived already, as asking for it again could repeat the action. */
export function offerDownload({ headers, url }: HttpAnswer, file: Blob): { downloaded: string } {
  const disposition = headers.get('content-disposition') ?? '';
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1];
  const download =
    (encoded && new URLSearchParams(`name=${encoded.replaceAll('+', '%2B')}`).get('name')) ||
    /filename="?([^";]+)/i.exec(disposition)?.[1] ||
    new URL(url).pathname.split('/').pop()!;
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return { downloaded: download };
}
