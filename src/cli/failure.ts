import { explainMissingDriver } from './missing-driver';

/**
 * An error that the user can fix, such as a bad setting. It is printed as one line, without a stack
 * trace.
 */
export class Failure extends Error {}

export const messageOf = (error: unknown): string => {
  const root = error instanceof Error && error.cause ? error.cause : error;
  // A host name with several addresses fails with one error for each, and no message of its own.
  if (root instanceof AggregateError) return messageOf(root.errors[0]);
  const message = root instanceof Error ? root.message : String(root);
  return explainMissingDriver(root) ?? message.trim().replace(/\s+/g, ' ');
};
