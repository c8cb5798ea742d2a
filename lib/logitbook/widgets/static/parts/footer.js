/** The panel of `plot`, to append to. What wraps there can change the plot's height, so that redraws. */
export function footerOf(figure, plot) {
  new ResizeObserver(figure.invalidate).observe(plot.element.parentElement);
  return plot.element.closest(".lb-panel");
}
