export const dollars = (amount: number): string => `$${amount.toLocaleString('en-US')}`;

/** A day as YYYY-MM-DD, counted from today on the visitor's own calendar. */
export function daysFromToday(days: number): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + days))
    .toISOString()
    .slice(0, 10);
}

/** Writes 2030-05-01 as "Wed, May 1, 2030". */
export function dayInWords(date: string): string {
  const style = {
    weekday: 'short',
    day: 'numeric',
    month: 'short',
    year: 'numeric',
    timeZone: 'UTC',
  } as const;
  return new Date(date).toLocaleDateString('en-US', style);
}
