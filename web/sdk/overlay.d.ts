import type { Recording } from "./frametail.js";

export interface OverlayOptions {
  /** Default `top-right`. */
  corner?: "top-left" | "top-right" | "bottom-left" | "bottom-right";
}

/** Shows a recording's figures in a corner of the page until the returned function is called. */
export function showOverlay(recording: Recording, options?: OverlayOptions): () => void;
