//! Pictures as SVG that needs nothing from outside.

use super::{Anchor, Colour, FONT, Pen, Picture, Shape, WHITE};
use base64::prelude::{BASE64_STANDARD, Engine};

fn paint(pen: Option<Pen>, fill: Option<Colour>) -> String {
    let fill = fill.map_or("none".into(), |Colour(rgb)| format!("#{rgb:06x}"));
    let stroke = pen.map(|Pen { colour: Colour(rgb), width, dash }| {
        let dashes = if dash > 0.0 {
            format!(r#" stroke-dasharray="{dash} {}""#, dash + width)
        } else {
            String::new()
        };
        format!(r##" stroke="#{rgb:06x}" stroke-width="{width}"{dashes}"##)
    });
    format!(r#"fill="{fill}"{}"#, stroke.unwrap_or_default())
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Path(points, pen, fill) => {
            let points: Vec<String> =
                points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
            let name = if fill.is_some() { "polygon" } else { "polyline" };
            format!(r#"<{name} points="{}" {}/>"#, points.join(" "), paint(*pen, *fill))
        }
        Shape::Circle([x, y], radius, pen, fill) => {
            format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {}/>"#, paint(*pen, *fill))
        }
        Shape::Tiles([x, y], side, runs, colour) => {
            let run =
                |[row, column, length]: &[u32; 3]| format!("M{column} {row}h{length}v1H{column}z");
            let (outline, paint) =
                (runs.iter().map(run).collect::<String>(), paint(None, Some(*colour)));
            format!(
                r#"<path transform="translate({x:.1} {y:.1}) scale({side})" shape-rendering="crispEdges" d="{outline}" {paint}/>"#
            )
        }
        Shape::Text([x, y], anchor, label, colour) => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let (size, text) = (label.size, html_escape::encode_text(&label.text));
            let (baseline, paint) = (y + 0.35 * size, paint(None, Some(*colour)));
            format!(
                r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size}" text-anchor="{anchor}" {paint}>{text}</text>"#
            )
        }
    }
}

impl Picture {
    /// An SVG document, with the font inside it.
    pub fn to_svg(&self) -> String {
        let [[left, top], [right, bottom]] = self.page();
        let (size, font) = (
            format!(r#"width="{}" height="{}""#, right - left, bottom - top),
            BASE64_STANDARD.encode(FONT),
        );
        let head = [
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{left} {top} {} {}" font-family="Hanner, DejaVu Sans, sans-serif" stroke-linecap="round" stroke-linejoin="round">"#,
                right - left,
                bottom - top
            ),
            format!(
                "<style>@font-face{{font-family:Hanner;src:url(data:font/ttf;base64,{font})}}</style>"
            ),
            format!(r#"<rect x="{left}" y="{top}" {size} {}/>"#, paint(None, Some(WHITE))),
        ];
        head.into_iter()
            .chain(self.0.iter().map(element))
            .chain(["</svg>\n".into()])
            .collect::<Vec<_>>()
            .join("\n")
    }
}
