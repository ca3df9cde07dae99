import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'e2e',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  // Windows on one display would take the keyboard from each other.
  workers: 1,
  reporter: [['list'], ['./e2e/support/skip-reporter.ts']],
  forbidOnly: !!process.env.CI,
})
