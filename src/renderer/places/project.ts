import { create } from 'zustand'

/** The project that the screens speak of; absent for what holds everywhere. */
export const useProject = create<{ project?: string }>(() => ({}))
