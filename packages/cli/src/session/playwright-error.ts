/** The cause in one of Playwright's errors, whose message starts with the method's name and ends with a log. */
export const gist = (error: unknown): string =>
  (error as Error).message.split('\n', 1)[0]!.replace(/^\w+\.\w+: /, '');
