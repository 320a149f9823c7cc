// The platform's types that the declarations name. Each merges with the real one where the user has the DOM library or
// Node's types, and stands in for it elsewhere.

interface AbortSignal {
  readonly aborted: boolean;
}

interface CanvasRenderingContext2D {
  resetTransform(): void;
}

interface OffscreenCanvasRenderingContext2D {
  resetTransform(): void;
}
