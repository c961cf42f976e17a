use std::io::{self, BufReader, Read};

use pspace_formats::{Cause, Reader};

use crate::{assert_reads, assert_refuses, cases, only, reader, sketch};

#[test]
fn the_examples_in_the_definition_of_the_formats_decode() {
    assert_reads(&reader("col", ""), "DQc", "..... 0-2 0-4 1-3 3-4");
    assert_reads(&reader("col", ""), ">>sparse6<<:Fa@x^\r\n", "....... 0-1 0-2 1-2 5-6");
}

#[test]
fn a_header_shares_its_line_with_the_first_graph() {
    let read = cases(&reader("snort", ""), ">>graph6<<A?\nA_\n");
    let sketches: Vec<_> =
        read.iter().map(|case| sketch(&case.as_ref().unwrap().positions()[0])).collect();
    assert_eq!(sketches, ["..", ".. 0-1"]);
}

#[test]
fn orders_that_look_like_other_formats_are_still_graph6() {
    for (prefix, order) in [("c", 36usize), ("{", 60), ("[", 28), ("~??~", 63)] {
        let code = prefix.to_owned() + &"?".repeat((order * (order - 1) / 2).div_ceil(6));
        assert_eq!(only(&reader("col", ""), &code).unwrap().positions()[0].cells().len(), order);
    }
}

#[test]
fn a_bad_line_spoils_only_itself() {
    let read = cases(&reader("col", "g6"), "@\n?\nC\n\nA_\n");
    assert_eq!(read.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, true, false, true]);
    assert!(read[2].as_ref().unwrap_err().to_string().starts_with("in, line 3: "));
    assert_eq!(read[3].as_ref().unwrap().place.line, Some(5));
}

#[test]
fn faults_are_named() {
    let graphs = reader("col", "g6");
    assert_refuses(&graphs, "C", "truncated");
    assert_refuses(&graphs, "A__", "too long");
    assert_refuses(&graphs, "A~", "bits set past");
    assert_refuses(&graphs, "A 1", "column 2");
    assert_refuses(&graphs, "&AG", "directed");
    assert_refuses(&graphs, "~~~~~~~~", "which is the limit");
}

#[test]
fn a_loop_is_refused_or_dropped() {
    assert_refuses(&reader("col", ""), ":AF", "line 1: vertex 0 has a self-loop");
    assert_reads(&Reader { drop_loops: true, ..reader("col", "") }, ":AJ", ".. 0-1");
}

struct Endless;

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        b"Bw\n".as_slice().read(buffer)
    }
}

#[test]
fn an_endless_stream_is_read_only_as_far_as_asked() {
    let mut stream = reader("col", "").stream(BufReader::new(Endless), "in");
    assert_eq!(stream.nth(999).unwrap().unwrap().place.line, Some(1000));
}

#[test]
fn an_endless_line_is_refused() {
    let stream = reader("col", "").stream(BufReader::new(io::repeat(b'?')), "in");
    assert_eq!(stream.map(|case| case.unwrap_err().cause).collect::<Vec<_>>(), [Cause::TooLong]);
}
