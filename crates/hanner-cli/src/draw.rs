//! `hanner draw`: a picture in a file.

use crate::arguments::Subject;
use crate::output::{Format, Output};
use crate::runner::Runner;
use hanner::budget;
use hanner::draw::{FONT, Picture};
use hanner_lang::{Error, PATIENCE, Result};
use resvg::{tiny_skia, usvg};
use std::io;
use std::path::Path;

/// Pixels for each unit: about 290 to the inch on paper.
const SCALE: f32 = 3.0;
/// A larger picture is scaled down to this many.
const MAX_PIXELS: f32 = 4e7;

/// The format that a picture's file name asks for.
pub fn format_of(path: &Path) -> io::Result<Format> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Ok(Format::Svg),
        Some("tex" | "tikz") => Ok(Format::Tikz),
        Some("png") => Ok(Format::Png),
        _ => Err(io::Error::other(format!("{} must end in .svg, .png or .tex", path.display()))),
    }
}

pub fn run(runner: &mut Runner, subject: &Subject, path: &Path, force: bool) -> io::Result<bool> {
    let format = format_of(path)?;
    Output { path, format, force }.write(runner, subject, |runner, value| {
        runner.content(|| encoded(&value.to_picture(6 * PATIENCE)?, format))
    })
}

pub fn encoded(picture: &Picture, format: Format) -> Result<Vec<u8>> {
    match format {
        Format::Png => {
            png(picture).ok_or_else(|| Error::new("this picture cannot be a PNG; write it as SVG"))
        }
        Format::Tikz => Ok(picture.to_tikz().into()),
        _ => Ok(picture.to_svg().into()),
    }
}

fn png(picture: &Picture) -> Option<Vec<u8>> {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(FONT.into());
    let resolvers =
        usvg::Resolvers { font: &usvg::FontdbResolver::new(|| fonts), ..Default::default() };
    let tree = usvg::Tree::from_str(&picture.to_svg(), &Default::default(), &resolvers).ok()?;
    let scale = SCALE.min((MAX_PIXELS / tree.size().width() / tree.size().height()).sqrt());
    let size = tree.size().to_int_size().scale_by(scale)?;
    budget::reserve::<[u8; 8]>(size.width() as usize * size.height() as usize);
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height())?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().ok()
}
