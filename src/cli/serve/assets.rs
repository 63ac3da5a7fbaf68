//! The page's files, built into the binary.

use minpush::page;

use super::reply::Reply;

macro_rules! page_file {
    ($name:literal) => {
        include_str!(concat!("../../../web/page/", $name))
    };
}

macro_rules! page_files {
    ($($name:literal),*) => {
        &[$(($name, page_file!($name))),*]
    };
}

const FILES: &[(&str, &str)] = page_files![
    "api.js",
    "backend.js",
    "dom.js",
    "errors.js",
    "http.js",
    "main.js",
    "place.js",
    "search.js",
    "signal.js",
    "state.js",
    "theme.js",
    "words.js",
    "panels/chart.js",
    "panels/deleted.js",
    "panels/keep.js",
    "panels/maker.js",
    "panels/notices.js",
    "panels/open.js",
    "panels/shelf.js",
    "panels/solutions.js",
    "panels/solver.js",
    "panels/thumbnails.js",
    "rules/board.js",
    "rules/edits.js",
    "rules/level.js",
    "rules/link.js",
    "rules/plan.js",
    "rules/playthrough.js",
    "rules/record.js",
    "rules/resizer.js",
    "rules/sketch.js",
    "rules/sok.js",
    "stage/art.js",
    "stage/blame.js",
    "stage/brushes.js",
    "stage/camera.js",
    "stage/editor.js",
    "stage/gestures.js",
    "stage/hints.js",
    "stage/keys.js",
    "stage/marks.js",
    "stage/modes.js",
    "stage/play.js",
    "stage/replay.js",
    "stage/view.js",
    "store/database.js",
    "store/drafts.js",
    "store/files.js",
    "store/games.js",
    "store/pending.js",
    "store/records.js",
    "store/settings.js",
    "store/trash.js",
    "store/unsaved.js",
    "styles/base.css",
    "styles/cards.css",
    "styles/layout.css",
    "styles/shelf.css",
    "styles/stage.css"
];

pub fn find(path: &str) -> Option<Reply> {
    Some(match path.strip_prefix('/')? {
        "" => Reply::new("text/html; charset=utf-8", page_file!("index.html")),
        "icon.svg" => Reply::new("image/svg+xml", page::icon()),
        "api/art" => Reply::json(&page::art()),
        name => {
            let (_, content) = FILES.iter().find(|file| file.0 == name)?;
            let is_style = name.ends_with(".css");
            Reply::new(
                if is_style { "text/css; charset=utf-8" } else { "text/javascript; charset=utf-8" },
                *content,
            )
        }
    })
}
