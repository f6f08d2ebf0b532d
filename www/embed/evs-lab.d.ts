// Version 1 of the JavaScript interface of EVS Lab. Later releases only add to it.

/**
 * Waits until the frame shows the scenario in its address, which must have `&embed`, or end in
 * `#embed`. If that cannot be opened, it rejects with the reason. A lazy frame is loaded at once.
 * `signal` gives up the wait, as in `AbortSignal.timeout(10_000)`.
 */
export function connect(frame: HTMLIFrameElement, options?: { signal?: AbortSignal }): Promise<EmbeddedLab>;

/** A call that is refused throws an `Error` that gives the reason, and changes nothing. */
export interface Lab {
  readonly version: number;
  /** Opens the text of a scenario after `at` steps: 0 by default, `Infinity` for its end. */
  load(scenario: string, at?: number): void;
  /** The lines of the steps that are enabled now, in the order in which `settle` takes them. */
  steps(): string[];
  /** Plays one line from here: a step, an action or a shorthand. In the past, it starts a branch. */
  take(line: string): void;
  /** Goes to the moment after that many steps, or as far as the run goes. */
  seek(position: number): void;
  state(): State;
}

type Remote<Method extends (...parameters: never[]) => unknown> = (
  ...parameters: Parameters<Method>
) => Promise<ReturnType<Method>>;

/** A {@link Lab} in a frame. It fires `change` when the run or the position has changed. */
export interface EmbeddedLab extends EventTarget {
  readonly version: number;
  load: Remote<Lab["load"]>;
  steps: Remote<Lab["steps"]>;
  take: Remote<Lab["take"]>;
  seek: Remote<Lab["seek"]>;
  state: Remote<Lab["state"]>;
}

export interface State {
  /** The text of the current branch. */
  script: string;
  /** How many single actions and steps it has. */
  length: number;
  /** How many of them have been played. The fields below describe this moment. */
  position: number;
  rules: "spec" | "strict" | "amir" | "schultz" | "full";
  /** The line that `evs run` prints. */
  outcome: string;
  processes: Process[];
  configurations: Configuration[];
  guarantees: Verdict[];
  /** These two are there only in a scenario with a `replicate` line. */
  account?: Account;
  replicas?: Replica[];
}

export interface Account {
  opening: number;
  policy: "eager" | "majority" | "timid" | "careful";
  quorum: "all" | "last";
  /** The cash that all replicas together have paid out. */
  paid: number;
  /** The opening balance, and every deposit that some replica has applied. */
  funds: number;
  /** The numbers of the configurations that are or were primary. */
  primaries: number[];
}

export interface Replica {
  name: string;
  /** As it would follow `expect replica`. */
  row: string;
  balance: number;
  primary: boolean;
  vulnerable: boolean;
  /** Why it is not primary, which is also why its updates wait. */
  reason: string | null;
  applied: string[];
  /** The applied withdrawals that were for more than the balance. */
  refused: string[];
  doubtful: string[];
  waiting: string[];
  /** The cash that it has paid out. */
  paid: number;
}

export interface Process {
  name: string;
  status: "operational" | "changing" | "blocked" | "failed";
  /** The number of its current configuration. */
  configuration: number;
  reachable: string[];
  /** The messages that it holds and may yet deliver. */
  held: string[];
  log: Entry[];
}

/** `text` is the entry's word in an outcome, and `at` the position from which it is in the log. */
export type Entry =
  | { type: "message"; text: string; at: number }
  | { type: "configuration"; text: string; at: number; number: number; transitionalSet: string[] };

export interface Configuration {
  /** From 1, in the order formed. */
  number: number;
  kind: "regular" | "transitional";
  members: string[];
  /** The number of the regular configuration that a transitional one ends. */
  ends: number | null;
}

export interface Verdict {
  name: string;
  /** False only if it is broken. */
  holds: boolean;
  /** Why a written history does not tell. */
  unknown?: string;
  /** What shows the guarantee's first breach. */
  evidence: { text: string; at: number; processes: string[]; messages: string[] } | null;
}

declare global {
  interface Window {
    /** In the page of EVS Lab itself, from its first `evs-lab:change` event on. */
    evsLab: Lab;
  }
}
