// What the server sends. Most of these mirror the dataclasses of beastbar/hosting.

type Child = Node | string | number | false | null | undefined | Child[];
type Props = Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>;
type Page = (home: Home, parts: string[], signal: AbortSignal) => Child | Promise<Child>;

interface Face {
  animal: string;
  strength: number;
  recurs: boolean;
  owner: number;
  is_own: boolean;
}
interface Outcome {
  queue: Face[];
  admitted: Face[];
  drained: Face[];
}
interface Step extends Outcome {
  kind: string;
  text: string;
  actor: Face | null;
  scores: number[];
}
interface Option extends Outcome {
  move: string;
  choice: string;
  effect: string;
}
interface Held {
  face: Face;
  action: string;
  options: Option[];
}
interface Entry {
  face: Face;
  points: number;
  action: string;
}
interface Seat {
  name: string;
  role: string;
  score: number;
  cards_left: number;
}
interface Scene {
  rules: string;
  queue_size: number;
  admit: number;
  seats: Seat[];
  to_move: number | null;
  queue: Face[];
  bar: Face[];
  drain: Face[];
  hand: Held[];
  ending: string;
}

interface Position {
  code: string;
  seat: number;
  scene: Scene;
  playable: Held[];
  draws: Face[];
}
interface Rated {
  move: string;
  face: Face;
  choice: string;
  verdict: string;
  win: number;
  draw: number;
  share: number;
  line: { words: string; queue: Face[] }[];
}
interface Counsel {
  moves: Rated[];
  likely: { face: Face; chance: number }[][];
  notes: string[];
}
interface Judged {
  number: number;
  seat: number;
  move: string;
  words: string;
  lost: number;
  position: Position | null;
  counsel: Counsel | null;
}
interface Mistake extends Judged {
  position: Position;
  counsel: Counsel;
}
interface Account {
  seat: number;
  lost: number;
  luck: number;
  curve: [number, number][];
}
interface GameReport {
  scene: Scene;
  accounts: Account[];
  mistakes: Mistake[];
}
interface Progress {
  task: string;
  share: number | null;
}

interface Listed {
  id: string;
  kind: "bar" | "follow" | "arena";
  file: string | null;
  seats: string[];
  is_over: boolean;
  time: number;
}
interface Home {
  only_table?: string;
  tables: Listed[];
  colours: string[];
  policies: string[];
  styles: string[];
  most_arena_seats: number;
  most_effort: number;
  animals: Entry[];
  own_animals: Entry[] | null;
}
interface Links {
  reaches_others: boolean;
  seats: { seat: number; link: string; picture: string }[];
}

interface TableState {
  kind: string;
  revision: string;
  story: string;
  moment: number;
  first_step: number;
  steps: { text: string }[];
  is_over: boolean;
  trouble: string;
}
interface PlayedState extends TableState {
  names: string[];
  people: number[];
  seat: number | null;
  waits_for: number | null;
  needs_screen: number | null;
  has_links: boolean;
  want_rematch: number[];
  progress: Progress | null;
  failure: string;
}
interface BarState extends PlayedState {
  steps: Step[];
  scene: Scene;
  code: string | null;
  animals: Entry[];
  choosing: number[];
  set_aside: number;
  aside: string[];
  wins: number[];
  may_undo: boolean;
}
interface FollowedState extends TableState {
  steps: Step[];
  position: Position;
  may_undo: boolean;
  may_redo: boolean;
}

interface Fighter {
  seat: number;
  animal: string;
  figures: Record<string, number>;
  chance: number;
}
interface Place {
  name: string;
  purse: number;
  state: string;
  is_dealer: boolean;
  shows: string;
}
interface Board {
  places: Place[];
  hand: number;
  pot: number;
  stake: number;
  fighters: Fighter[];
  scene: string;
}
interface ArenaStep {
  kind: string;
  seat: number;
  text: string;
  board: Board;
  roll: number | null;
  needs: number | null;
}
interface ArenaCard {
  animal: string;
  figures: Record<string, number>;
  discard: string | null;
  favoured: number;
  others: number;
}
interface ArenaScene {
  card: ArenaCard | null;
  question: string;
  options: { move: string; label: string }[];
  raises: number[];
}
interface ArenaState extends PlayedState {
  steps: ArenaStep[];
  board: Board;
  scene: ArenaScene;
  rules: string;
  ending: string;
}
