//! The frame of every page that is written to a file.

use crate::words::escape;
use crate::{Language, svg};

/// An HTML document that can load nothing, and can run nothing unless it has `scripts`. All but the
/// title is markup, and the figures' own style comes before `style`.
pub fn web_document(
    language: Language,
    title: &str,
    style: &str,
    body: &str,
    scripts: &str,
) -> String {
    let (tag, title, figure_style) = (say!(language, "en", "zh-Hans"), escape(title), svg::STYLE);
    let script_policy = if scripts.is_empty() { "" } else { " script-src 'unsafe-inline';" };
    format!(
        r#"<!doctype html>
<html lang="{tag}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline';{script_policy} img-src data:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{figure_style}{style}</style>
{body}{scripts}</html>
"#
    )
}
