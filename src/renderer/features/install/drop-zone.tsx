import './drop-zone.css'
import { PackagePlus } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { reviewInstall } from '../../places/install'

/** Folders and archives that are dropped anywhere on the window go to the review. */
export function DropZone(): ReactNode {
  const [isOver, setOver] = useState(false)

  useEffect(() => {
    const listening = new AbortController()
    const on = (
      name: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      handle: (event: DragEvent) => void,
    ): void => window.addEventListener(name, handle, { signal: listening.signal })

    const accept = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      setOver(true)
    }
    on('dragenter', accept)
    on('dragover', accept)
    on('dragleave', ({ relatedTarget }) => relatedTarget || setOver(false))
    on('drop', (event) => {
      setOver(false)
      const sources = Array.from(event.dataTransfer?.files ?? [], (file) =>
        window.plugboard.pathOf(file),
      ).filter(Boolean)
      if (sources.length === 0) return
      event.preventDefault()
      reviewInstall({ sources })
    })
    return () => listening.abort()
  }, [])

  return (
    isOver && (
      <div className="drop-zone">
        <PackagePlus />
        Drop a folder or archive to review it
      </div>
    )
  )
}
