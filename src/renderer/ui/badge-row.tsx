import { useLayoutEffect, useRef, useState, type ReactNode } from 'react'

/** One line of badges. Those that do not fit wrap out of sight, and are counted at the line's end. */
export function BadgeRow({ children }: { children: ReactNode }): ReactNode {
  const line = useRef<HTMLDivElement>(null)
  const [dropped, setDropped] = useState(0)
  useLayoutEffect(() => {
    const element = line.current!
    const observer = new ResizeObserver(() => {
      const badges = [...element.children] as HTMLElement[]
      const bottom = element.offsetTop + element.offsetHeight
      setDropped(badges.filter(({ offsetTop }) => offsetTop >= bottom).length)
    })
    observer.observe(element)
    return () => observer.disconnect()
  }, [children])

  return (
    <div className="badge-row">
      <div ref={line} className="list-row-badges">
        {children}
      </div>
      {dropped > 0 && (
        <span className="badge" aria-hidden>
          +{dropped}
        </span>
      )}
    </div>
  )
}
