//! Writes values so that CGSuite reads them back, the same way whichever store holds them.
//!
//! CGSuite prints `3*` but reads only `3+*`, so that is what is written here.

use std::fmt::Write;

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::watch::deeper;
use crate::{Dyadic, Form, Store, Value};

/// A value that is longer than this in plain braces is written with named subterms.
pub const MAX_PLAIN_LENGTH: usize = 10_000;

/// Forms up to this weight are too short to be worth a name.
const UNNAMED_WEIGHT: u32 = 8;

impl Store {
    /// The whole value. Past [`MAX_PLAIN_LENGTH`], definitions of its subterms come first, as in
    /// `g1:={2|0};g2:={g1|1-g1};{g2|-3+g1}`.
    pub fn notation(&self, value: Value) -> String {
        self.plain_notation(value, MAX_PLAIN_LENGTH).unwrap_or_else(|| {
            let mut writer = Writer::new(self, usize::MAX);
            writer.define_options(value);
            writer.braces(value, usize::MAX);
            writer.text
        })
    }

    /// The value in plain braces, if that takes at most `length` characters.
    pub fn plain_notation(&self, value: Value, length: usize) -> Option<String> {
        self.to_depth(value, usize::MAX, length)
    }

    /// As many levels of the value as fit in `length` characters, with `{...}` for the rest.
    pub fn abbreviation(&self, value: Value, length: usize) -> String {
        self.plain_notation(value, length).unwrap_or_else(|| {
            let levels = (1..).map_while(|depth| self.to_depth(value, depth, length));
            levels.last().unwrap_or_else(|| "{...}".into())
        })
    }

    fn to_depth(&self, value: Value, depth: usize, length: usize) -> Option<String> {
        let mut writer = Writer::new(self, length);
        writer.value(value, depth);
        (writer.text.len() <= length).then_some(writer.text)
    }

    /// Left's options and Right's, the simplest first.
    pub fn sorted_options(&self, value: Value) -> [SmallVec<[Value; 8]>; 2] {
        let mut sides: [SmallVec<_>; 2] =
            [self.left_options(value).collect(), self.right_options(value).collect()];
        for side in &mut sides {
            side.sort_unstable_by_key(|option: &Value| {
                (self.weight(option.form), option.centre, self.fingerprint(option.form))
            });
        }
        sides
    }
}

struct Writer<'a> {
    store: &'a Store,
    text: String,
    /// Writing is given up past this length.
    length: usize,
    /// The number of the name that each form has, and the centre of the value so named.
    names: HashMap<Form, (usize, Dyadic), FixedState>,
}

impl Writer<'_> {
    fn new(store: &Store, length: usize) -> Writer<'_> {
        Writer { store, text: String::new(), length, names: HashMap::default() }
    }

    fn put(&mut self, text: impl std::fmt::Display) {
        write!(self.text, "{text}").expect("a string takes any text");
    }

    fn value(&mut self, value: Value, depth: usize) {
        let Value { form, centre } = value;
        if value.is_number() {
            self.put(centre);
        } else if let Some(up_star) = self.store.as_up_star(form) {
            self.shifted(centre, "", up_star);
        } else if let Some(&(name, named)) = self.names.get(&form) {
            self.shifted(centre.offset(-named), "", format_args!("g{name}"));
        } else if let Some(&(name, named)) = self.names.get(&-form) {
            self.shifted(centre.offset(named), "-", format_args!("g{name}"));
        } else if depth == 0 {
            self.text.push_str("{...}");
        } else {
            deeper(|| self.braces(value, depth));
        }
    }

    fn shifted(&mut self, number: Dyadic, sign: &str, term: impl std::fmt::Display) {
        match (number, sign) {
            (Dyadic::ZERO, _) => self.put(format_args!("{sign}{term}")),
            (_, "") => self.put(format_args!("{number}+{term}")),
            _ => self.put(format_args!("{number}{sign}{term}")),
        }
    }

    fn braces(&mut self, value: Value, depth: usize) {
        for (opening, options) in ['{', '|'].into_iter().zip(self.store.sorted_options(value)) {
            for (index, option) in options.into_iter().enumerate() {
                self.text.push(if index == 0 { opening } else { ',' });
                if self.text.len() > self.length {
                    return;
                }
                self.value(option, depth - 1);
            }
        }
        self.text.push('}');
    }

    /// Names the heavy forms below `value`, each after those that it refers to.
    fn define_options(&mut self, value: Value) {
        for option @ Value { form, centre } in
            self.store.sorted_options(value).into_iter().flatten()
        {
            let is_named = self.names.contains_key(&form) || self.names.contains_key(&-form);
            let is_short =
                self.store.weight(form) <= UNNAMED_WEIGHT || self.store.as_up_star(form).is_some();
            if !is_named && !is_short {
                deeper(|| self.define_options(option));
                let name = self.names.len() + 1;
                self.put(format_args!("g{name}:="));
                self.braces(option, usize::MAX);
                self.text.push(';');
                self.names.insert(form, (name, centre));
            }
        }
    }
}
