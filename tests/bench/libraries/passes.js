/** For each time that a workload's result is fed back, the further arguments. Undefined if it is not fed back. */
export const passesOf = ({ steps, passes }, n) => (steps ? new Array(steps).fill([]) : passes?.(n));
