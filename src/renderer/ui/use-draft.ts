import { create } from 'zustand'

const useDrafts = create<Record<string, unknown>>(() => ({}))

/** Like `useState`, for what was typed and not yet sent: it outlasts its tab and its screen, in memory only. */
export function useDraft<Value>(key: string, blank: Value): [Value, (value: Value) => void] {
  const draft = useDrafts((drafts) => drafts[key] as Value | undefined)
  return [draft ?? blank, (value) => useDrafts.setState({ [key]: value })]
}
