import type { Values } from '../data/results';
import { Handle } from './connection';
import type { EngineKernel } from './kernel';
import { enter } from './native';
import { classify, enterWith, GraphValue } from './operands';
import { whenFinished } from './outcome';
import { takeValues } from './records';
import type { Call } from './types';

/** Kernel calls that are recorded once and submitted many times: `Graph` in native/graph/graph.h. */
export class Graph {
  readonly #handle = new Handle(
    this,
    null,
    'graph',
    enter((module) => module._lockstep_new_graph()),
  );

  /** A value that each submission supplies. */
  addInput(): GraphValue {
    return new GraphValue(enter((module) => module._lockstep_add_input(this.#id)));
  }

  /**
   * Gives the result. The graph keeps the kernel, and the operands, each of which must be a scalar, a storage of
   * the kernel's instance or a value of this graph.
   */
  addCall(kernel: EngineKernel, call: Call): GraphValue {
    this.#handle.dependOn(kernel.device.connection);
    return new GraphValue(kernel.send(call, (module, id) => module._lockstep_add_call(this.#id, id)));
  }

  addDownload(value: GraphValue): void {
    enter((module) => module._lockstep_add_download(this.#id, value.id));
  }

  /** Reads `inputs` and queues every call before it returns. Gives each download. */
  submit(inputs: unknown[], threads: number): Promise<Values[]> {
    const outcome = enterWith(inputs.map(classify), (module) =>
      module._lockstep_submit_graph(this.#id, threads),
    );
    return whenFinished(this.#handle.connections, outcome, takeValues);
  }

  /** Submissions that are under way still finish. */
  destroy(): void {
    this.#handle.close();
  }

  get #id(): number {
    if (this.#handle.isLive) return this.#handle.id;
    throw new Error('This pipeline has been destroyed');
  }
}
