import { useEffect, useState } from 'react'
import { createStore, useStore, type StoreApi } from 'zustand'
import type { ErrorView, Progress, Task } from '../../shared/views/common'
import { errorView } from './call'
import { refreshQueries } from './use-query'

interface TaskControl {
  running: boolean
  progress?: Progress
  error?: ErrorView
  /** Resolves to undefined where the work failed or was cancelled. */
  run: <Result>(work: (task: Task) => Promise<Result>) => Promise<Result | undefined>
  cancel: () => void
}

const IDLE = { running: false, progress: undefined, error: undefined }

const lasting = new Map<string, StoreApi<TaskControl>>()

/** Long work whose progress and failure show in place. It is cancelled when its component goes. */
export function useTask(): TaskControl {
  const [task] = useState(createTask)
  useEffect(() => task.getState().cancel, [task])
  return useStore(task)
}

/** Like `useTask`, for work that goes on while the user looks elsewhere. Each `key` has one. */
export function useLastingTask(key: string): TaskControl {
  if (!lasting.has(key)) lasting.set(key, createTask())
  return useStore(lasting.get(key)!)
}

function createTask(): StoreApi<TaskControl> {
  let controller: AbortController | undefined
  return createStore<TaskControl>((set) => ({
    ...IDLE,
    async run(work) {
      controller?.abort()
      const { signal } = (controller = new AbortController())
      const show = (next: Partial<TaskControl>): void => {
        if (!signal.aborted) set({ ...IDLE, ...next })
      }
      show({ running: true })
      try {
        const result = await work({ signal, onProgress: (progress) => show({ running: true, progress }) })
        await refreshQueries()
        show({})
        return result
      } catch (error) {
        show({ error: errorView(error) })
        return undefined
      }
    },
    cancel() {
      controller?.abort()
      set(IDLE)
    },
  }))
}
