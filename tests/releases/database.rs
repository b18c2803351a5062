//! A database of each version opens, and knows the games that it holds.

use wuzi_core::{
    formats::{self, Assumed},
    library::database::{Filter, Location},
};

#[test]
fn version_1_has_its_games_and_positions_and_takes_none_of_them_twice() {
    let folder = tempfile::tempdir().unwrap();
    let (location, paths) =
        (Location::in_data_folder(folder.path()), [folder.path().join("games.sgf")]);
    std::fs::write(&paths[0], include_str!("database-1.sgf")).unwrap();
    let connection = rusqlite::Connection::open(&location.file).unwrap();
    connection.execute_batch(include_str!("database-1.sql")).unwrap();

    let mut database = location.open().unwrap();
    let first = formats::load(&paths[0], Assumed::default()).unwrap().game;
    assert_eq!(database.game(1).unwrap().game.unwrap(), first);
    assert_eq!(database.explore(first.position(), &Filter::default()).unwrap().score.black_wins, 1);
    let again =
        database.import((&paths, "Again"), Assumed::default(), &Default::default(), &mut |_| {});
    assert_eq!(again.unwrap().held, 2);
}
