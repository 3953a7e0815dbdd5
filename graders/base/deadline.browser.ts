/** A page ends the worker that grades. */
export const beforeDeadline = <T>(_seconds: number, _overdue: Error, work: () => Promise<T>): Promise<T> => work();
