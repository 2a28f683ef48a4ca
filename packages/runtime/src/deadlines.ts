// These deadlines are in seconds. The waits for a turn and for a person end before the minute that agents commonly
// allow.
export const TURN_DEADLINE = 50;
export const PERSON_DEADLINE = 50;
export const HANDLER_DEADLINE = 120;
