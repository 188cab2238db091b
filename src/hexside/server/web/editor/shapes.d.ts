// What server/editor sends. A document is a scenario's table with its map inside, and its hexes one by one.
import type { MapSheet } from "../common/shapes";
export type Table = Record<string, any>;
export type Path = Array<string | number>;
export type Choices = Array<[string, string]>;
export interface Field { key: string; kind: string; label: string; hint: string; part: string; source: string; choices: Choices; blank: string; start: any; ways: Choices; when: string[]; one: string; caption: string[]; usual: any; least: number | null; most: number | null; fields: Field[] }
export interface Stock { id: string; shelf: string; name: string; note: string; art: string; takes: string[]; start: Table }
export interface Nation { id: string; name: string; colour: string; stock: Stock[]; choices: Record<string, Choices> }
export interface Ink { key: string; id: string; name: string; art: string }
export interface Switch { id: string; title: string; summary: string; article: string; preset: string; needs: string[]; excludes: string[] }
export interface HouseRule { title: string; summary: string; definition: Table }
export interface Kit { system: string; counter: number; flag: string; form: Field; nations: Nation[]; inks: Ink[]; switches: Switch[]; house_rules: HouseRule[] }
export interface Standing { origin: string; stamp: string; file: string; map_file: string }
export interface Opening extends Standing { document: Table; kit: Kit }
export interface Finding { path: Path; message: string; hexes: string[]; warning: boolean }
export interface Review { findings: Finding[]; counters: number; captions: Record<string, string>; choices: Array<Record<string, Choices>> }
export interface Proof { sheet: MapSheet; ground: Record<string, [string, number]>; places: string[]; pictured: boolean }
export interface Board { id: string; title: string; size: string; picture: string }
