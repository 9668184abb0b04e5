"""Draws the error of a fit between the lines of its tolerance."""

WIDTH, HEIGHT, MARGIN = 720, 260, 60


def plot(title, errors, bound):
    low, high = errors[0][0], errors[-1][0]

    def across(x):
        return MARGIN + (x - low) / (high - low) * (WIDTH - 1.5 * MARGIN)

    def down(error):
        return HEIGHT / 2 - error / bound * (HEIGHT / 2 - 40)

    def text(x, y, anchor, words):
        return (f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">'
                f"{words}</text>")

    shapes = [text(WIDTH / 2, 22, "middle", title)]
    for level in (-bound, 0, bound):
        shapes += [
            f'<path d="M{MARGIN} {down(level):.0f}H{across(high):.0f}" '
            'stroke="#ccc"/>',
            text(MARGIN - 6, down(level) + 4, "end", f"{level:g}"),
        ]
    for quarter in range(5):
        x = low + (high - low) * quarter / 4
        shapes.append(text(across(x), HEIGHT - 18, "middle", f"{x:g}"))
    points = " ".join(f"{across(x):.1f},{down(e):.1f}" for x, e in errors)
    shapes.append(f'<polyline points="{points}" fill="none" '
                  'stroke="#0072b2"/>')
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" '
        f'height="{HEIGHT}" font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>', *shapes, "</svg>\n",
    ])
