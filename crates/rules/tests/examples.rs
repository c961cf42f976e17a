//! Small positions whose moves and winners can be worked out from the rules on paper.

use pspace_rules::Player::{Left, Right};
use pspace_rules::{
    Board, BoardError, Cell, IllegalPosition, Layout, MAX_CELLS, Minimax, Outcome, Player,
    Position, Registry, Setup,
};

fn checked(game: &str, setup: Setup) -> Result<Position, IllegalPosition> {
    Position::new(Registry::built_in().find(game).unwrap(), setup)
}

fn drawn(rows: &str) -> Setup {
    let cells: Vec<_> = (rows.chars().filter(|&c| c != '|'))
        .map(|letter| match letter {
            'X' => Cell::Stone(Left),
            'O' => Cell::Stone(Right),
            'L' => Cell::Tinted(Left),
            'R' => Cell::Tinted(Right),
            '#' => Cell::Blocked,
            _ => Cell::Free,
        })
        .collect();
    let height = rows.split('|').count();
    Setup { board: Board::square(height, cells.len() / height).unwrap(), cells }
}

fn grid(game: &str, rows: &str) -> Position {
    checked(game, drawn(rows)).unwrap()
}

fn sheep(columns: usize, stacks: &[i64]) -> Position {
    let cell = |&n: &i64| match n {
        0 => Cell::Free,
        _ => Cell::Stack(if n > 0 { Left } else { Right }, n.unsigned_abs()),
    };
    let board = Board::rhombus(stacks.len() / columns, columns).unwrap();
    checked("sheep", Setup { board, cells: stacks.iter().map(cell).collect() }).unwrap()
}

fn options(position: &Position, player: Player) -> String {
    let names: Vec<_> = position.moves(player).map(|mv| position.move_name(&mv)).collect();
    names.join(" ")
}

fn outcome(position: &Position) -> Outcome {
    let winner = |first| if Minimax::default().wins(position, first) { first } else { !first };
    Outcome::from_winners(winner(Left), winner(Right))
}

#[test]
fn each_game_has_the_options_that_its_rule_gives() {
    let two_colourings = "b1=red c1=blue c1=red";
    for (game, rows, left, right) in [
        ("col", "X..|..O", "c1 b2", "b1 a2"),
        ("col", "LR.", "a1 c1", "b1 c1"),
        ("col", "XX.", "", "c1"),
        ("snort", "X..|..O", "b1 a2", "c1 b2"),
        ("snort", "X.O", "", ""),
        ("snort", "XR.L", "c1 d1", "c1"),
        ("two-colouring", "X..", two_colourings, two_colourings),
        ("nogo", ".", "", ""),
        ("nogo", "X..", "b1 c1", "c1"),
        ("nogo", ".X.", "a1 c1", ""),
        ("nogo", "X.|..", "b1 a2 b2", "b1 a2 b2"),
        ("nogo", ".#..", "c1 d1", "c1 d1"),
        ("fjords", "X..|.#O", "b1 a2", "c1"),
        ("fjords", "...", "", ""),
        ("node-kayles", ".#.", "a1 c1", "a1 c1"),
        ("arc-kayles", "..|.#", "a1-b1 a1-a2", "a1-b1 a1-a2"),
        ("domineering", "...|.#.", "a1-a2 c1-c2", "a1-b1 b1-c1"),
        ("domineering", ".|.", "a1-a2", ""),
    ] {
        let position = grid(game, rows);
        assert_eq!([Left, Right].map(|p| options(&position, p)), [left, right], "{game} {rows}");
    }
}

#[test]
fn node_kayles_removes_the_neighbours_too() {
    let position = grid("node-kayles", "...|...");
    let next = position.after(&position.read_move(Left, "b1").unwrap());
    assert_eq!(next.cells(), drawn("###|.#.").cells);
}

#[test]
fn sheep_slide_as_far_as_they_can_and_leave_one_behind() {
    let position = sheep(3, &[3, 0, 0, 0, 1, -2]);
    assert_eq!(options(&position, Left), "0,0>2,0:1 0,0>2,0:2 0,0>0,1:1 0,0>0,1:2");
    assert_eq!(options(&position, Right), "2,1>2,0:1");
    let centre = sheep(3, &[0, 0, 0, 0, 2, 0, 0, 0, 0]);
    assert_eq!(
        options(&centre, Left),
        "1,1>2,1:1 1,1>1,2:1 1,1>0,2:1 1,1>0,1:1 1,1>1,0:1 1,1>2,0:1"
    );
}

#[test]
fn a_tall_stack_is_named_and_read_without_listing_its_moves() {
    let position = sheep(2, &[1_000_000_000_000, 0]);
    let runs: Vec<_> = position.runs(Left).map(|run| (run.name, run.moves)).collect();
    assert_eq!(runs, [("0,0>1,0:1..999999999999".to_owned(), 999_999_999_999)]);
    let mv = position.read_move(Left, "0,0>1,0:999999999999").unwrap();
    assert_eq!(position.after(&mv).cells()[0], Cell::Stack(Left, 1));
    assert!(position.read_move(Left, "0,0>1,0:1000000000000").is_err());
    assert!(position.read_move(Left, "0,0>1,0:0").is_err());
}

#[test]
fn small_outcomes_are_the_known_ones() {
    for (game, rows, class) in [
        ("nogo", "....", Outcome::P),
        ("nogo", "..|..", Outcome::N),
        ("nogo", "...|...", Outcome::P),
        // These two have the same legal moves.
        ("nogo", "...X.O", Outcome::L),
        ("nogo", "...O.X", Outcome::R),
        ("col", "...|...", Outcome::P),
        ("snort", "..|..", Outcome::P),
        ("snort", "...|...", Outcome::N),
        ("domineering", "...|...", Outcome::N),
        ("domineering", "...", Outcome::R),
        ("node-kayles", "....", Outcome::P),
        ("arc-kayles", ".....", Outcome::P),
    ] {
        assert_eq!(outcome(&grid(game, rows)), class, "{game} {rows}");
    }
}

#[test]
fn walls_split_a_position_unless_a_block_crosses_them() {
    assert_eq!(grid("domineering", "..#..#.").regions(), [[0, 1], [3, 4]]);
    assert_eq!(grid("snort", ".X.").regions(), [[0], [2]]);
    assert_eq!(grid("fjords", "X..#..").regions(), [[1, 2]]);
    assert_eq!(grid("nogo", "..#..").regions(), [[0, 1], [3, 4]]);
    assert_eq!(grid("nogo", "..X..").regions(), [[0, 1, 3, 4]]);
    assert_eq!(sheep(5, &[2, 0, 1, 0, -2]).regions(), [[0, 1], [3, 4]]);
}

#[test]
fn illegal_setups_are_refused_with_the_place() {
    let fault = |game, setup| checked(game, setup).unwrap_err().to_string();
    assert!(fault("nogo", drawn("XO.")).contains("Left's block at a1 has no free neighbour"));
    assert!(fault("node-kayles", drawn(".X")).contains("b1 is painted"));
    assert!(fault("two-colouring", drawn("L.")).contains("a1 is tinted"));
    assert!(fault("sheep", drawn("..")).contains("hex board"));
    assert!(fault("domineering", Setup::empty(Board::graph(2, []).unwrap())).contains("square"));
}

#[test]
fn boards_are_simple_graphs_of_bounded_size() {
    assert_eq!(Board::graph(2, [(0, 1), (1, 0)]).unwrap().edges().count(), 1);
    assert_eq!(Board::graph(2, [(1, 1)]), Err(BoardError::SelfLoop("1".into())));
    assert_eq!(Board::graph(2, [(0, 2)]), Err(BoardError::NoSuchVertex { vertex: 2, vertices: 2 }));
    assert_eq!(Board::square(MAX_CELLS, 2), Err(BoardError::TooManyCells));
    assert_eq!(Board::rhombus(usize::MAX, usize::MAX), Err(BoardError::TooManyCells));
    assert_eq!(Board::hex(vec![(1, 2), (1, 2)]), Err(BoardError::Repeated("cell 1,2".into())));
    assert_eq!(Board::square(3, 4).unwrap().edges().count(), 17);
    assert_eq!(Board::rhombus(3, 4).unwrap().edges().count(), 23);
}

#[test]
fn cells_have_names_that_no_move_can_be_mistaken_for() {
    assert_eq!([0, 25, 26, 701, 702].map(Layout::column_letters), ["a", "z", "aa", "zz", "aaa"]);
    let board = Board::named_graph(vec!["in_1".into(), "a-b".into()], [(0, 1)]).unwrap();
    let position = checked("arc-kayles", Setup::empty(board)).unwrap();
    assert_eq!(options(&position, Left), r#"in_1-"a-b""#);
    assert_eq!(position.read_move(Left, r#""a-b"-in_1"#).ok(), position.moves(Left).next());
}

#[test]
fn games_and_players_go_by_their_other_spellings() {
    let name = |typed| Registry::built_in().find(typed).map(|game| game.name().to_owned());
    assert_eq!(name("Two_Coloring").as_deref(), Some("two-colouring"));
    assert_eq!(name("Battle Sheep").as_deref(), Some("sheep"));
    assert_eq!(name("go"), None);
    let players = ["Black", "HORIZONTAL", "green"].map(Player::from_word);
    assert_eq!(players, [Some(Left), Some(Right), None]);
}
