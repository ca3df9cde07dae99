import { create } from 'zustand'
import type { ReviewSubject } from '../../shared/contract/install'
import type { InstallRequest } from '../../shared/views/review'
import { useProject } from './project'

interface InstallState {
  isChoosingSource: boolean
  /** Kept through the review, so that a mistyped source can be corrected. */
  typedSource: string
  typedName: string
  linksFolder: boolean
  /** What was typed in the review, by plugin id and then by key. It outlasts a failed try. */
  typedValues: Record<string, Record<string, string>>
  subject?: ReviewSubject
  /** Counts the reviews, so that each starts afresh. */
  round: number
}

export const useInstall = create<InstallState>(() => ({
  isChoosingSource: false,
  typedSource: '',
  typedName: '',
  linksFolder: false,
  typedValues: {},
  round: 0,
}))

export function openInstallDialog(): void {
  useInstall.setState({ isChoosingSource: true, typedValues: {}, subject: undefined })
}

/** Opens the review sheet. Nothing changes until the user says so there. */
export function openReview(subject: ReviewSubject): void {
  useInstall.setState(({ round }) => ({ isChoosingSource: false, subject, round: round + 1 }))
}

/** For the chosen project alone, where there is one. */
export function reviewInstall(request: InstallRequest): void {
  useInstall.setState({ typedValues: {} })
  openReview({ install: { project: useProject.getState().project, ...request } })
}

export function closeInstall(): void {
  useInstall.setState({
    isChoosingSource: false,
    typedSource: '',
    typedName: '',
    linksFolder: false,
    typedValues: {},
    subject: undefined,
  })
}
