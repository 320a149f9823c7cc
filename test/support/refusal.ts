import { GridwrightError } from 'gridwright';

/** The typed error that `action` throws. Any other outcome fails the test. */
export function refusal(action: () => unknown): GridwrightError {
  try {
    action();
  } catch (error) {
    if (error instanceof GridwrightError) return error;
    throw error;
  }
  throw new Error('the input was accepted');
}
