//! The gadgets that come with pspace.

use pspace_formats::{GadgetFile, Reader};

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../gadgets/", $name, ".toml")))),*]
    };
}

/// The name and the text of each built-in gadget.
pub const LIBRARY: &[(&str, &str)] = files! {
    "col/and" "col/choice" "col/goal" "col/makeup"
    "col/or" "col/split" "col/variable"
    "nogo/edge" "nogo/vertex"
    "fjords/and" "fjords/choice" "fjords/goal" "fjords/hub"
    "fjords/or" "fjords/split"
    "sheep/and" "sheep/choice" "sheep/crossing" "sheep/goal"
    "sheep/makeup" "sheep/or" "sheep/paper-and" "sheep/paper-choice"
    "sheep/paper-makeup" "sheep/paper-split" "sheep/split" "sheep/turn"
    "sheep/variable"
    "tantrix/box-bool" "tantrix/box-test" "tantrix/box-wire" "tantrix/box-not"
    "tantrix/box-move-r" "tantrix/box-move-l" "tantrix/box-copy-r" "tantrix/box-copy-l"
    "tantrix/box-and-l" "tantrix/box-and-r" "tantrix/box-cross" "tantrix/brick-bool"
    "tantrix/brick-test" "tantrix/brick-move-r" "tantrix/brick-move-l" "tantrix/brick-copy"
    "tantrix/brick-copynot" "tantrix/brick-cross" "tantrix/brick-xpos" "tantrix/brick-xneg"
    "tantrix/brick-end"
};

/// The built-in gadget with this name.
pub fn built_in(name: &str) -> Option<GadgetFile> {
    let (name, text) = LIBRARY.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some(
        GadgetFile::read(&Reader::default(), text.as_bytes(), name)
            .expect("built-in gadgets are tested"),
    )
}

/// The built-in gadgets of one game that have these names.
pub(crate) fn of_game<const N: usize>(game: &str, names: [&str; N]) -> [GadgetFile; N] {
    names.map(|name| built_in(&format!("{game}/{name}")).expect("it is in the library"))
}
