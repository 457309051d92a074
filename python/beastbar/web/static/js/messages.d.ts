// All that passes between the page and the server. tests/page_types.py makes this file.

interface Calls {
  act: { asked: Action; answer: Done };
  arena_hint: { asked: AtTable; answer: Answer<ArenaHint> };
  check: { asked: NewTable; answer: Nothing };
  counsel: { asked: Coded; answer: Answer<AdviceScene> };
  create: { asked: NewTable; answer: Made };
  file: { asked: AtTable; answer: string };
  games: { asked: ListPage; answer: Listing };
  hint: { asked: AtTable; answer: Answer<AdviceScene> };
  home: { asked: Nothing; answer: Home };
  lay_out: { asked: LaidOut; answer: Position };
  links: { asked: AtTable; answer: Links };
  look: { asked: Look; answer: BarState | ArenaState | FollowedState };
  position: { asked: Coded; answer: Reached };
  practise: { asked: Attempt; answer: Practice };
  remove: { asked: AtTable; answer: Nothing };
  review: { asked: AtTable; answer: Answer<GameReport | ArenaReport> };
  tips: { asked: TableSize; answer: Tip[] };
  tutor: { asked: AboutMove; answer: Answer<Judged> };
  upload: { asked: Blob; answer: Row };
}
interface AboutMove {
  table: string;
  version?: string;
  seat?: number | null;
  number?: number;
}
interface Account {
  seat: number;
  lost: number;
  luck: number;
  curve: [number, number][];
}
interface Action {
  table: string;
  version?: string;
  seat?: number | null;
  number?: number;
  action: "play" | "set aside" | "undo" | "agree" | "refuse" | "rematch" | "go on" | "finish" | "redo" | "correct" | "correct hand";
  move?: string;
  draws?: string | null;
  cards?: string[];
  aside?: string[];
  person?: number | null;
}
interface AdviceScene {
  share: number;
  moves: Rated[];
  likely: Likely[][];
  notes: string[];
}
interface Answer<T> {
  progress: Progress | null;
  result: T | null;
}
interface ArenaAccount {
  name: string;
  won: number;
  luck: number;
  lost: number;
}
interface ArenaBoard {
  places: ArenaPlace[];
  hand: number;
  pot: number;
  stake: number;
  fighters: ArenaFighter[];
  scene: string;
  bouts: ArenaBout[];
  winner: number | null;
}
interface ArenaBout {
  left: number;
  rival: number;
  needs: number;
  roll: number;
  loser: number;
}
interface ArenaCard {
  animal: string;
  figures: Record<string, number>;
  discard: string | null;
  favoured: number;
  others: number;
}
interface ArenaFighter {
  seat: number;
  animal: string;
  figures: Record<string, number>;
  chance: number;
}
interface ArenaHint {
  words: string;
  odds: string;
  moves: ArenaRated[];
}
interface ArenaMistake {
  hand: number;
  seat: number;
  animal: string;
  before: string[];
  move: string;
  best: string;
  lost: number;
}
interface ArenaOption {
  move: string;
  label: string;
  price: number | null;
}
interface ArenaPlace {
  name: string;
  purse: number;
  state: string;
  is_dealer: boolean;
  shows: string;
  last_move: string;
}
interface ArenaRated {
  words: string;
  chips: number;
  frequency: number;
}
interface ArenaReport {
  kind: "arena";
  accounts: ArenaAccount[];
  mistakes: ArenaMistake[];
}
interface ArenaScene {
  card: ArenaCard | null;
  question: string;
  options: ArenaOption[];
  raises: number[];
}
interface ArenaState {
  version: string;
  is_afresh: boolean;
  trouble: string;
  is_over: boolean;
  names: string[];
  called: string[];
  titles: string[];
  own_seat: number | null;
  ending: string;
  people: number[];
  speaks_for: number[];
  seat: number | null;
  mover: number | null;
  covered: number | null;
  waits_for: number | null;
  shows_links: boolean;
  allows_hints: boolean;
  wishes: number[];
  progress: Progress | null;
  failure: string;
  kind: "arena";
  steps: ArenaStep[];
  board: ArenaBoard;
  scene: ArenaScene;
  rules: string;
  chart: string;
  most_hands: number;
  ranking: number[];
  may_finish: boolean;
}
interface ArenaStep {
  kind: string;
  seat: number;
  text: string;
  board: ArenaBoard;
}
interface AtTable {
  table: string;
  version?: string;
  seat?: number | null;
}
interface Attempt {
  level: number;
  seed: number;
  moves: string[];
}
interface BarState {
  version: string;
  is_afresh: boolean;
  trouble: string;
  is_over: boolean;
  names: string[];
  called: string[];
  titles: string[];
  own_seat: number | null;
  ending: string;
  people: number[];
  speaks_for: number[];
  seat: number | null;
  mover: number | null;
  covered: number | null;
  waits_for: number | null;
  shows_links: boolean;
  allows_hints: boolean;
  wishes: number[];
  progress: Progress | null;
  failure: string;
  kind: "bar";
  steps: Step[];
  scene: Scene;
  moves: number;
  code: string | null;
  animals: Entry[];
  choosing: number[];
  set_aside: number;
  aside: string[];
  wins: number[];
  allows_undo: boolean;
  undoable: number | null;
  undo_wish: UndoWish | null;
  has_tutor: boolean;
}
interface Coded {
  code: string;
  colours?: string[];
  move?: string | null;
  draws?: string | null;
  effort?: number;
}
interface Done {
  note: string;
}
interface Entry {
  face: Face;
  points: number;
  action: string;
}
interface Face {
  animal: string;
  strength: number;
  recurs: boolean;
  owner: number;
  is_own: boolean;
}
interface FollowedState {
  version: string;
  is_afresh: boolean;
  trouble: string;
  kind: "follow";
  steps: Played[];
  first: string;
  names: string[];
  seat: number;
  animals: Entry[];
  first_hand: string[];
  aside: string[];
  may_redo: boolean;
}
interface GameReport {
  kind: "bar";
  scene: Scene;
  own_seat: number | null;
  first: string;
  moves: Played[];
  accounts: Account[];
  mistakes: Judged[];
}
interface Held {
  face: Face;
  action: string;
  options: Option[];
}
interface Home {
  only_table: string | null;
  colours: string[];
  bar_levels: Level[];
  arena_levels: Level[];
  drawn_beasts: string[];
  most_arena_seats: number;
  most_effort: number;
  longest_name: number;
  animals: Entry[];
  own_animals: Entry[] | null;
}
interface Judged {
  number: number;
  seat: number;
  move: string;
  words: string;
  lost: number;
  counsel: AdviceScene | null;
}
interface LaidOut {
  rules?: Record<string, unknown>;
  own_animals?: boolean;
  colours: string[];
  seat: number;
  hand: string[];
  aside?: string[];
  queue?: unknown[][];
  bar?: unknown[][];
  drain?: unknown[][];
}
interface Level {
  seat: string;
  name: string;
  words: string;
}
interface Likely {
  face: Face;
  chance: number;
}
interface LineStep {
  words: string;
  steps: Step[];
}
interface Link {
  seat: number;
  link: string;
  picture: string;
}
interface Links {
  reaches_others: boolean;
  seats: Link[];
}
interface ListPage {
  number?: number;
}
interface Listing {
  rows: Row[];
  pages: number;
  trouble: string;
}
interface Look {
  table: string;
  version?: string;
  seat?: number | null;
  waits?: boolean;
}
interface Made {
  table: string;
}
interface NewTable {
  rules?: Record<string, unknown>;
  own_animals?: boolean;
  kind: "bar" | "follow" | "arena";
  seats?: string[];
  colours?: string[];
  names?: string[];
  has_links?: boolean;
  allows_undo?: boolean;
  allows_hints?: boolean;
  seat?: number;
  hand?: string[];
  aside?: string[];
}
interface Nothing {
}
interface Option {
  move: string;
  choice: string;
  short: string;
  shows: Face | null;
  target: number | null;
  effect: string;
  queue: Face[];
  admitted: Face[];
  drained: Face[];
}
interface Played {
  face: Face;
  move: string;
  text: string;
  code: string;
}
interface Position {
  code: string;
  seat: number;
  scene: Scene;
  playable: Held[];
  draws: Face[];
}
interface Practice {
  scene: Scene;
  seat: number;
  steps: Step[];
  unplayed: Face[];
  last_draws: Face[];
  missed: string[];
  ending: string;
  levels: number;
}
interface Progress {
  task: string;
  share: number | null;
}
interface Rated {
  move: string;
  face: Face;
  choice: string;
  verdict: string;
  win: number;
  draw: number;
  share: number;
  line: LineStep[];
}
interface Reached {
  position: Position;
  steps: Step[];
  played: Played | null;
}
interface Row {
  id: string;
  kind: "bar" | "follow" | "arena";
  file: string;
  time: number;
  standing: Standing | null;
  fault: string;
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
  winners: number[];
  points: Record<string, number>;
}
interface Seat {
  name: string;
  role: string;
  score: number;
  cards_left: number;
}
interface Standing {
  players: string[];
  rules: string;
  progress: string;
  score: string;
  is_over: boolean;
}
interface Step {
  kind: string;
  text: string;
  actor: Face | null;
  acts_as: string;
  queue: Face[];
  admitted: Face[];
  drained: Face[];
  scores: number[];
}
interface TableSize {
  players: number;
}
interface Tip {
  sentence: string;
  worth: number;
  queue: Face[];
  hand: Face[];
  played: Face;
  words: string;
}
interface UndoWish {
  seat: number;
  number: number;
  open: number[];
  refused_by: number | null;
}
