// The models of the same names in server/lab.
export interface Question { kind: string; scenario: string; versus: string | null; rules: string[]; base: string[]; settings: Record<string, string | number | boolean>; players: string[]; games: number; seed: number; temperaments: boolean; changes: string[] }
export interface Reading { label: string; text: string; value: number; low: number; high: number }
export interface Scale { caption: string; ticks: string[]; band: [number, number]; ends: [string, string]; readings: Reading[] }
export interface Answer { complete: boolean; figure: string; meaning: string; verdict: string[]; scale: Scale | null; failures: string[] }
export interface Entry { id: string; asked: number; question: Question; title: string; particulars: string[]; answer: Answer | null; papers: string[]; trouble: string }
export interface Going { stage: string; done: number; total: number; resumed: number; seconds_left: number | null; stopping: boolean }
export interface State { going: Going | null; entries: Entry[] }
