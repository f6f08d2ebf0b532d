// The little that the tour needs of a browser.

export interface Point {
  x: number;
  y: number;
}

export interface Driver {
  goto(address: string): Promise<unknown>;
  reload(): Promise<unknown>;
  /** Runs a function in the page. What goes in and comes out is JSON. */
  evaluate<Parameters extends unknown[], Result>(
    script: (...parameters: Parameters) => Result,
    ...parameters: Parameters
  ): Promise<Awaited<Result>>;
  /** Presses the mouse at the first point, and lets go at the last. */
  stroke(points: Point[]): Promise<unknown>;
  press(key: "ArrowRight" | "End" | "Escape"): Promise<unknown>;
  screenshot(): Promise<Uint8Array>;
  close(): Promise<unknown>;
}

export type Launch = (viewport: { width: number; height: number }) => Promise<Driver>;

declare global {
  interface Window {
    /** What watch.js has caught. */
    downloads: { name: string; file: Blob }[];
  }
}
