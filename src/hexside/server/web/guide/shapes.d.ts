// What server/guide/lessons.py describes.
export interface Happening { kind: string; side: string; says: string }
export interface Moment { turn: number[]; phase: string[]; asked: string[]; ready: string[]; selected: string[]; offered: string[]; drafted: string[]; standing: string[]; state: string[]; happened: Happening[]; met: string[]; over: boolean }
export interface Lesson { id: string; kind: "note" | "task" | "advice"; title: string; text: string; rule: string; when: Moment; unless: Moment[]; hexes: string[]; pieces: string[]; states: string[]; control: string; picture: string }
export interface Course { lessons: Lesson[]; next: { id: string; title: string } }
