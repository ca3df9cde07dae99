import './toasts.css'
import { CircleAlert, CircleCheck, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { create } from 'zustand'
import type { Diagnostic } from '../../shared/components'
import type { ErrorView, Verdict } from '../../shared/views/common'
import { Button, IconButton } from './button'
import { Prose } from './prose'
import { windowHint } from './window-hint'

interface Toast {
  message: string
  hint?: string
  undone?: Verdict['undone']
  isError?: boolean
  action?: { label: string; run: () => unknown; offeredMs?: number }
}

const SHOWN_MS = 5000
const OFFERED_MS = 30_000
const MOST_SHOWN = 3

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }))

export function toast(message: string, action?: Toast['action']): void {
  const shown = { message, action }
  add(shown)
  setTimeout(() => dismiss(shown), action ? (action.offeredMs ?? OFFERED_MS) : SHOWN_MS)
}

/** Stays until it is dismissed. */
export function toastError({ code, message, hint }: ErrorView | Diagnostic): void {
  if (code !== 'cancelled') add({ message, hint: windowHint({ code, hint }), isError: true })
}

/** Where something was left undone, it names each part and stays until it is dismissed. */
export function toastVerdict({ ok, message, undone = [], hint }: Verdict): void {
  const shown = { message, hint, undone, isError: !ok }
  add(shown)
  if (undone.length === 0) setTimeout(() => dismiss(shown), SHOWN_MS)
}

function add(shown: Toast): void {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ message }) => message !== shown.message), shown].slice(-MOST_SHOWN),
  }))
}

function dismiss(shown: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== shown) }))
}

export function Toasts(): ReactNode {
  const { toasts } = useToasts()
  return (
    <section className="toasts" aria-label="Notifications" aria-live="polite">
      {toasts.map((shown) => (
        <div key={shown.message} className="toast" data-error={shown.isError || undefined}>
          {shown.isError ? <CircleAlert /> : <CircleCheck />}
          <div className="grow">
            <Prose text={shown.message} />
            {shown.undone?.map(({ subject, text }, index) => (
              <p key={index} className="small">
                <strong>{subject}</strong>: <Prose text={text} />
              </p>
            ))}
            {shown.hint && (
              <p className="muted small">
                <Prose text={shown.hint} />
              </p>
            )}
          </div>
          {shown.action && (
            <Button
              onClick={() => {
                dismiss(shown)
                shown.action?.run()
              }}
            >
              {shown.action.label}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(shown)} />
        </div>
      ))}
    </section>
  )
}
