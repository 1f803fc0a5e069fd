// The life of a native device, and of the objects that the module holds for JavaScript.

import { enter, protocol } from './native';

/** The native device, for as long as it lives. It holds no JavaScript object of ours, so those can be collected. */
export class Connection {
  #address: number | null = enter((module) => module.newDevice());

  /** All that uses the device, and so must go before it. */
  readonly handles = new Set<Handle>();
  /** Each finishes a submission that is being awaited. */
  readonly finishers = new Set<() => void>();

  #isAbandoned = false;

  get isOpen(): boolean {
    return this.#address !== null;
  }

  get address(): number {
    if (this.#address === null)
      throw new Error('This GPU instance was destroyed, and its kernels and textures with it');
    return this.#address;
  }

  /** Nobody can reach the device any more, but somebody may still await its results. */
  abandon(): void {
    this.#isAbandoned = true;
    if (this.finishers.size === 0) this.close();
  }

  noteFinished(finish: () => void): void {
    this.finishers.delete(finish);
    if (this.#isAbandoned) this.abandon();
  }

  close(): void {
    const address = this.#address;
    if (address === null) return;
    for (const finish of this.finishers) finish();
    for (const handle of this.handles) handle.close();
    enter((module) => {
      this.#address = null;
      module.deleteDevice(address);
    });
  }
}

/** One of the module's objects, by its number. */
export class Handle {
  #isLive = true;
  readonly #kind: number;
  readonly #connections: Connection[] = [];

  /** It is freed when `owner` is collected or `connection` closes, if not before. */
  constructor(
    owner: object,
    connection: Connection | null,
    kind: 'storage' | 'kernel' | 'graph' | 'pending',
    readonly id: number,
  ) {
    this.#kind = protocol.objects[kind];
    if (connection) this.dependOn(connection);
    abandoned.register(owner, this, this);
  }

  get isLive(): boolean {
    return this.#isLive;
  }

  get connections(): readonly Connection[] {
    return this.#connections;
  }

  dependOn(connection: Connection): void {
    if (!connection.handles.has(this)) this.#connections.push(connection);
    connection.handles.add(this);
  }

  /** Harmless when repeated. */
  close(): void {
    if (!this.#isLive) return;
    enter((module) => module._lockstep_release(this.#kind, this.id));
    this.#isLive = false;
    for (const connection of this.#connections) connection.handles.delete(this);
    abandoned.unregister(this);
  }
}

/** Closes what a user dropped without destroying it. */
export const abandoned = new FinalizationRegistry<Connection | Handle>((held) =>
  held instanceof Connection ? held.abandon() : held.close(),
);
