#include "cli/plot/svg.h"

static void put_escaped(FILE *svg, const char *text)
{
    for (; *text != '\0'; text++) {
        if (*text == '&' || *text == '<' || *text == '>')
            fprintf(svg, "&#%d;", *text);
        else /* XML has no way to write most control characters */
            fputc((unsigned char)*text < ' ' ? ' ' : *text, svg);
    }
}

void cli_svg_begin(FILE *svg, int width, int height, const char *title)
{
    fprintf(svg,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" "
            "font-size=\"13\" fill=\"#24292f\">\n<title>",
            width, height, width, height);
    put_escaped(svg, title);
    fprintf(svg, "</title>\n<rect width=\"%d\" height=\"%d\" rx=\"8\" fill=\"#fff\"/>\n", width,
            height);
}

void cli_svg_end(FILE *svg)
{
    fputs("</svg>\n", svg);
}

void cli_svg_text(FILE *svg, double x, double y, const char *attributes, const char *text)
{
    fprintf(svg, "<text x=\"%.1f\" y=\"%.1f\" %s>", x, y, attributes);
    put_escaped(svg, text);
    fputs("</text>\n", svg);
}

void cli_svg_path_begin(FILE *svg, const char *colour, double width, const char *attributes)
{
    fprintf(svg, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"%.2f\" %s d=\"", colour, width,
            attributes);
}

void cli_svg_move(FILE *svg, double x, double y)
{
    fprintf(svg, "M%.1f %.1f", x, y);
}

void cli_svg_line(FILE *svg, double x, double y)
{
    fprintf(svg, "L%.1f %.1f", x, y);
}

void cli_svg_path_end(FILE *svg)
{
    fputs("\"/>\n", svg);
}

void cli_svg_stroke(FILE *svg, const char *colour, double width, double x0, double y0, double x1,
                    double y1)
{
    cli_svg_path_begin(svg, colour, width, "");
    cli_svg_move(svg, x0, y0);
    cli_svg_line(svg, x1, y1);
    cli_svg_path_end(svg);
}
