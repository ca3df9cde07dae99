/** Runs `work` once, that long after the first of any number of calls. */
export function throttled(milliseconds: number, work: () => void): () => void {
  let timer: NodeJS.Timeout | undefined
  return () => {
    timer ??= setTimeout(() => {
      timer = undefined
      work()
    }, milliseconds).unref()
  }
}
