//! Tables seen from a goal's point of view, and their sums.

use std::{collections::HashMap, sync::Arc};

use super::Scheme;
use crate::{
    Result,
    puzzle::{CellSet, MAX_SET_CELLS, Position, Size, Symmetry, cells_of, set_of},
    table::{Deadlines, MAX_GROUP, Store, Table, TableKey, Walk},
};

/// A shared table, turned and relabelled to serve one group.
#[derive(Clone)]
pub(crate) struct View {
    pub table: Arc<Table>,
    pub homes: CellSet,
    /// The table's cell for each of the board's.
    pub cells: [u8; MAX_SET_CELLS],
    /// The home of the table's tile 0, 1, and so on.
    pub tiles: [u8; MAX_GROUP],
    pub len: usize,
}

impl View {
    /// Opens the table of every group in a scheme.
    pub fn open_all(scheme: &Scheme, store: &Store) -> Result<HashMap<CellSet, Self>> {
        let tables = store.open(&scheme.keys(), Deadlines::default())?;
        let view = |homes: CellSet| {
            let (key, symmetry) = TableKey::serving(scheme.size, homes, scheme.blank_home);
            let (mut cells, mut tiles) = ([0; MAX_SET_CELLS], [0; MAX_GROUP]);
            (0..scheme.size.cells()).for_each(|cell| cells[cell] = symmetry.cell(cell) as u8);
            tiles.iter_mut().zip(cells_of(homes)).for_each(|(tile, home)| *tile = home as u8);
            tiles[..key.tiles()].sort_unstable_by_key(|&home| cells[usize::from(home)]);
            (homes, Self { table: tables[&key].clone(), homes, cells, tiles, len: key.tiles() })
        };
        Ok(scheme.groups().into_iter().map(view).collect())
    }

    /// A view that was made for `position.reversed()`, with its tiles named as `position` names them.
    /// It measures the way back to that position.
    pub fn towards_start(&self, position: &Position) -> Self {
        let home = |start: usize| usize::from(position.homes[start]);
        Self {
            homes: set_of(cells_of(self.homes).map(home)),
            tiles: self.tiles.map(|start| home(start.into()) as u8),
            ..self.clone()
        }
    }

    /// For the group that a symmetry of the board makes of this one.
    fn turned(&self, symmetry: Symmetry, size: Size) -> Self {
        let (mut turned, image) = (self.clone(), |cell: u8| symmetry.cell(cell.into()) as u8);
        (0..size.cells()).for_each(|cell| turned.cells[symmetry.cell(cell)] = self.cells[cell]);
        Self { homes: symmetry.cells(self.homes), tiles: self.tiles.map(image), ..turned }
    }

    /// Where the table sees its first `TILES` tiles, given the cell of each tile by home.
    #[inline(always)]
    pub fn project<const TILES: usize>(&self, place: impl Fn(usize) -> usize) -> [u8; TILES] {
        std::array::from_fn(|nth| self.cells[place(self.tiles[nth].into()) % MAX_SET_CELLS])
    }

    #[inline(always)]
    pub fn entry(&self, place: impl Fn(usize) -> usize, blank: usize) -> usize {
        let (layout, blank) = (self.table.layout(), self.cells[blank % MAX_SET_CELLS].into());
        // A length known at compile time unrolls the numbering.
        match self.len {
            2 => layout.entry(&self.project::<2>(place), blank),
            3 => layout.entry(&self.project::<3>(place), blank),
            4 => layout.entry(&self.project::<4>(place), blank),
            5 => layout.entry(&self.project::<5>(place), blank),
            6 => layout.entry(&self.project::<6>(place), blank),
            7 => layout.entry(&self.project::<7>(place), blank),
            _ => layout.entry(&self.project::<8>(place), blank),
        }
    }

    fn walk(&self, places: &[u16], blank: usize) -> Walk<'_> {
        let cells = self.project::<MAX_GROUP>(|home| places[home].into());
        Walk::new(&self.table, &cells[..self.len], self.cells[blank].into())
    }

    /// The moves that the group's tiles need at least.
    pub fn distance(&self, places: &[u16], blank: usize) -> Result<u32> {
        self.walk(places, blank).alone()
    }
}

/// A scheme with its tables open.
pub(crate) struct Additive {
    pub scheme: Scheme,
    /// The views of each partition's groups.
    pub views: Vec<Vec<View>>,
}

/// A partition's value for one position.
#[derive(Clone)]
pub(crate) struct Sum {
    pub total: u32,
    pub groups: Vec<u32>,
}

impl Additive {
    pub fn open(scheme: Scheme, store: &Store, deadlines: Deadlines) -> Result<Self> {
        let _in_time = store.open(&scheme.keys(), deadlines)?;
        let views = View::open_all(&scheme, store)?;
        Ok(Self::from_views(scheme, &views))
    }

    pub fn from_views(scheme: Scheme, views: &HashMap<CellSet, View>) -> Self {
        let of = |groups: &[CellSet]| groups.iter().map(|group| views[group].clone()).collect();
        Self { views: scheme.partitions.iter().map(|p| of(p.groups())).collect(), scheme }
    }

    /// The same heuristic, with this partition first.
    pub fn with_first(&self, partition: usize) -> Self {
        let (mut scheme, mut views) = (self.scheme.clone(), self.views.clone());
        scheme.partitions.swap(0, partition);
        views.swap(0, partition);
        Self { scheme, views }
    }

    /// Each partition gives a turned position the value that it gives it unturned here.
    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let Scheme { size, blank_home, ref partitions } = self.scheme;
        let views = self.views.iter().flatten().map(|view| view.turned(symmetry, size));
        let partitions = partitions.iter().map(|one| one.turned(symmetry));
        let scheme = Scheme::new(size, symmetry.cell(blank_home), partitions);
        Self::from_views(scheme, &views.map(|view| (view.homes, view)).collect())
    }

    pub fn sums(&self, position: &Position) -> Result<Vec<Sum>> {
        let places = position.places();
        let walks = self.views.iter().flatten().map(|view| view.walk(&places, position.blank));
        let mut walks: Vec<_> = walks.collect();
        Walk::finish(&mut walks)?;
        let mut distances = walks.iter().map(Walk::distance);
        let sum = |views: &Vec<View>| {
            let grouped = views.iter().fold(0, |set, view| set | view.homes);
            let loose = position.tiles().filter(|(_, home)| grouped >> home & 1 == 0);
            let loose: usize = loose.map(|(cell, home)| position.size.distance(cell, home)).sum();
            let groups: Vec<_> = distances.by_ref().take(views.len()).collect();
            Sum { total: loose as u32 + groups.iter().sum::<u32>(), groups }
        };
        Ok(self.views.iter().map(sum).collect())
    }
}
