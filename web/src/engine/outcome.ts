// The shim's half of submit and finish: it only awaits. See native/bindings/submit.h.

import type { Outcome } from 'lockstep-native';
import { type Connection, Handle } from './connection';
import { host } from './host';
import { enter } from './native';
import { openRecords } from './records';

/** The results of a submission that has been finished. `read` takes each from its record. */
export function resultsOf<Result>(count: Outcome, read: (index: number) => Result): Result[] {
  openRecords(count);
  if (count === 1) return [read(0)];
  return Array.from({ length: count }, (_, index) => read(index));
}

/** Storages that can be used at once. If the work is under way, `confirmed` says what becomes of it. */
export function queued<Result>(
  connection: Connection,
  outcome: Outcome,
  read: (index: number) => Result,
): { outputs: Result[]; confirmed: Promise<unknown> | undefined } {
  const confirmed = outcome < 0 ? whenFinished([connection], outcome, () => null) : undefined;
  const count = outcome < 0 ? enter((module) => module._lockstep_take_storages(~outcome)) : outcome;
  return { outputs: resultsOf(count, read), confirmed };
}

/** The results of one that may still be under way. Closing a connection finishes it at once, if the backend can wait. */
export function whenFinished<Result>(
  connections: readonly Connection[],
  outcome: Outcome,
  read: (index: number) => Result,
): Promise<Result[]> {
  if (outcome >= 0) return Promise.resolve(resultsOf(outcome, read));
  return new Promise((resolve, reject) => {
    const finish = () => {
      if (!pending.isLive) return;
      try {
        resolve(
          resultsOf(
            enter((module) => module._lockstep_finish(pending.id)),
            read,
          ),
        );
      } catch (error) {
        reject(error);
      }
      pending.close();
      for (const connection of connections) connection.noteFinished(finish);
    };
    const pending = new Handle(finish, null, 'pending', ~outcome);
    for (const connection of connections) connection.finishers.add(finish);
    void Promise.all(host.takeExpected()).then(finish);
  });
}
