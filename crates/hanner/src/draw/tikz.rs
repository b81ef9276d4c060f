//! Pictures as TikZ, with formulas in the paper's own type.

use super::{Anchor, Colour, Pen, Picture, Point, Shape};

fn colour(Colour(rgb): Colour) -> String {
    let [_, red, green, blue] = rgb.to_be_bytes();
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

/// Rectangles straight to the output driver, which takes a tenth of the memory and time that paths do.
fn tiles(corner: &str, side: f64, runs: &[[u32; 3]], own: Colour) -> String {
    let line = |runs: &[[u32; 3]]| {
        let runs =
            runs.iter().map(|[row, column, length]| format!("\\run {column},{row},{length};"));
        runs.collect::<String>() + "\n"
    };
    let [rows, columns] = runs.iter().fold([0, 0], |[rows, columns], [row, column, length]| {
        [rows.max(row + 1), columns.max(column + length)]
    });
    format!(
        "\\begin{{scope}}[shift={{{corner}}},xscale={side:.5},yscale=-{side:.5},fill={}]\n\
         \\path (0,0) ({columns}pt,{rows}pt);\\pgflowlevelsynccm\n\
         \\def\\run#1,#2,#3;{{\\csname pgfsys@rect\\endcsname{{#1pt}}{{#2pt}}{{#3pt}}{{1pt}}}}\n\
         {}\\csname pgfsys@fill\\endcsname\n\\end{{scope}}\n",
        colour(own),
        runs.chunks(16).map(line).collect::<String>()
    )
}

impl Picture {
    /// A `standalone` document that holds one `tikzpicture`.
    pub fn to_tikz(&self) -> String {
        let [[left, top], [right, bottom]] = self.page();
        // TeX holds no length beyond about 16,000 points.
        let unit = (8000.0 / (right - left).max(bottom - top)).min(0.75);
        let place =
            |[x, y]: Point| format!("({:.1}pt,{:.1}pt)", (x - left) * unit, (bottom - y) * unit);
        let paint = |pen: Option<Pen>, fill: Option<Colour>| {
            let stroke = pen.map(|Pen { colour: own, width, dash }| {
                let dashes = format!(
                    ",dash pattern=on {:.1}pt off {:.1}pt",
                    dash * unit,
                    (dash + width) * unit
                );
                format!(
                    "draw={},line width={:.2}pt{}",
                    colour(own),
                    width * unit,
                    if dash > 0.0 { &dashes } else { "" }
                )
            });
            stroke
                .into_iter()
                .chain(fill.map(|fill| format!("fill={}", colour(fill))))
                .collect::<Vec<_>>()
                .join(",")
        };
        let command = |shape: &Shape| match shape {
            Shape::Path(points, pen, fill) => {
                let points: Vec<String> = points
                    .iter()
                    .map(|&point| place(point))
                    .chain(fill.map(|_| "cycle".into()))
                    .collect();
                format!("\\path[{}] {};\n", paint(*pen, *fill), points.join(" -- "))
            }
            Shape::Circle(centre, radius, pen, fill) => {
                format!(
                    "\\path[{}] {} circle[radius={:.1}pt];\n",
                    paint(*pen, *fill),
                    place(*centre),
                    radius * unit
                )
            }
            Shape::Tiles(corner, side, runs, own) => {
                tiles(&place(*corner), side * unit, runs, *own)
            }
            Shape::Text(at, anchor, label, own) => {
                let anchor = match anchor {
                    Anchor::Start => "mid west",
                    Anchor::Middle => "mid",
                    Anchor::End => "mid east",
                };
                let scale = label.size * unit / 10.0;
                format!(
                    "\\node[anchor={anchor},text={},scale={scale:.2}] at {} {{{}}};\n",
                    colour(*own),
                    place(*at),
                    label.latex
                )
            }
        };
        format!(
            "\\documentclass[tikz,border=4pt]{{standalone}}\n\\usepackage{{amsmath}}\n\\begin{{document}}\n\
             \\begin{{tikzpicture}}[line cap=round,line join=round,inner sep=0pt]\n{}\\end{{tikzpicture}}\n\\end{{document}}\n",
            self.0.iter().map(command).collect::<String>()
        )
    }
}
