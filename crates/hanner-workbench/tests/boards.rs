//! The boards, with no server between.

use hanner::Budget;
use hanner_workbench::{Request, Response, Workbench};
use serde_json::{from_value, json};

fn ask(workbench: &Workbench, request: Request) -> Response {
    let response = workbench.answer(request, &Budget::new());
    assert!(response["error"].is_null(), "{response}");
    response
}

/// The call that the page makes of an editor's start.
fn source(game: &Response) -> String {
    let (name, start) = (game["name"].as_str().unwrap(), game["start"].as_str().unwrap());
    if game["layout"] != "numbers" {
        return format!("{name}({start:?})");
    }
    let row = |row: &str| row.chars().map(|digit| digit.to_digit(10)).collect::<Vec<_>>();
    format!("{name}({})", json!(start.split('/').map(row).collect::<Vec<_>>()))
}

#[test]
fn every_game_is_played_to_its_end_by_clicks_that_tell_the_moves_apart() {
    let workbench = Workbench::default();
    for game in ask(&workbench, Request::Catalogue)["games"].as_array().unwrap() {
        let mut moves = Vec::new();
        loop {
            let request = json!({ "job": "", "source": source(game), "first": "L", "engine": "R", "moves": moves });
            let turn = ask(&workbench, Request::Board(from_value(request).unwrap()));
            let cells: Vec<Vec<String>> = from_value(turn["cells"].clone()).unwrap();
            let clicks: Vec<Vec<Vec<(usize, usize)>>> = from_value(turn["clicks"].clone()).unwrap();
            let mut ways: Vec<_> = clicks.iter().flatten().filter(|way| !way.is_empty()).collect();
            // Only a pass has no cell.
            assert!(ways.len() + 1 >= clicks.len(), "{turn}");
            assert!(ways.iter().copied().flatten().all(|&(y, x)| x < cells[y].len()), "{turn}");
            ways.sort();
            assert!(ways.windows(2).all(|pair| !pair[1].starts_with(pair[0])), "{turn}");
            moves.extend(turn["replies"].as_array().unwrap().iter().cloned());
            match turn["choices"].get(0) {
                Some(first) => moves.push(first.clone()),
                None => break assert!(turn["result"].is_string() && moves.len() > 1, "{turn}"),
            }
        }
    }
}

#[test]
fn a_move_is_clicked_where_it_is_made() {
    let clicks = |source: &str| {
        let request = json!({ "job": "", "source": source, "first": "L", "moves": [] });
        ask(&Workbench::default(), Request::Board(from_value(request).unwrap()))["clicks"].clone()
    };
    assert_eq!(clicks(r##"domineering("#.|#.")"##), json!([[[[1, 1], [0, 1]], [[0, 1], [1, 1]]]]));
    assert_eq!(clicks(r#"amazons(".x")"#), json!([[[[0, 1], [0, 0], [0, 1]]]]));
    assert_eq!(clicks("coins([5], [1, 2, 3])"), json!([[[[0, 0]]], [[[1, 0]]], [[[1, 2]]]]));
    assert_eq!(clicks(r#"boxes("+-+/|../+-+")"#), json!([[[[1, 2]]]]));
    assert_eq!(clicks(r#"go("XXX/X.O")"#), json!([[[[1, 1]]], [[]]]));
}

#[test]
fn a_dropped_file_opens_in_its_editor() {
    let opened = ask(&Workbench::default(), Request::Open("a".into(), b"Toads\r\nT.F\r\n".into()));
    assert_eq!(
        (&opened["game"], &opened["cells"]),
        (&json!("toads_and_frogs"), &json!([["T", ".", "F"]]))
    );
    let heaps =
        Workbench::default().answer(Request::Open("nim.txt".into(), b"1 2".into()), &Budget::new());
    assert_eq!(heaps["error"]["message"], "this game has no board here");
}

#[test]
fn a_game_that_nobody_can_win_ends_when_a_position_comes_back() {
    let result = |moves: &[&str]| {
        let source = r#"backsliding_toads_and_frogs("T.#.F")"#;
        let request =
            json!({ "job": "", "source": source, "first": "L", "engine": "R", "moves": moves });
        ask(&Workbench::default(), Request::Board(from_value(request).unwrap()))["result"].clone()
    };
    assert!(result(&["a1-b1"]).is_null());
    assert!(result(&["a1-b1", "e1-d1", "b1-a1"]).as_str().unwrap().ends_with("it is a draw."));
}
