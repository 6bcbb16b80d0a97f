import { stemmer } from '@orama/stemmers/english';
import type { LanguageData } from '../language-data.ts';

// Forms that suffix stripping misses or mangles.
const irregular = new Map(
  `news:news_ police:police_ universe:universe_ organic:organic_ generous:generous_ children:child people:person men:man women:woman feet:foot teeth:tooth built:build made:make paid:pay
  sold:sell bought:buy spoke:speak spoken:speak took:take taken:take gave:give given:give wrote:write written:write
  ran:run led:lead taught:teach kept:keep sent:send brought:bring held:hold won:win born:birth died:death found:find
  knew:know known:know began:begin begun:begin chose:choose chosen:choose drove:drive driven:drive worn:wear
  broke:break broken:break lost:lose delivery:deliver deliveries:deliver payment:pay payments:pay arrival:arrive
  renewal:renew approval:approve removal:remove storage:store shipment:ship internship:intern internships:intern`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

const notContractions = 'do does did is are was were has have had could would should must need'.split(' ');

export const grammar = {
  stem: (word) => stemmer(irregular.get(word) ?? word),
  expansions: {
    ...Object.fromEntries(notContractions.map((verb) => [`${verb}nt`, `${verb} not`])),
    ...{ cant: 'can not', cannot: 'can not', wont: 'will not', aint: 'is not', im: 'i am', ive: 'i have' },
    ...{ whats: 'what is', wheres: 'where is', whos: 'who is', hows: 'how is', thats: 'that is', theres: 'there is' },
    ...{ youre: 'you are', theyre: 'they are', u: 'you', ur: 'your', ya: 'you', wat: 'what', wut: 'what' },
    ...{ pls: 'please', plz: 'please', thx: 'thanks', thanx: 'thanks', ty: 'thanks', abt: 'about', hw: 'how' },
    ...{
      wanna: 'want to',
      gonna: 'going to',
      vs: 'versus',
      info: 'information',
      yrs: 'years',
      ppl: 'people',
      langs: 'languages',
      xmas: 'christmas',
      shes: 'she s',
      hes: 'he s',
      wld: 'would',
      jr: 'junior',
      sr: 'senior',
    },
  },
  elisions: {},
  matchesPieces: false,
  compoundHeads: '',
  stop: `a an the this that these those some any each either another such i me my mine myself we us our ours you your
    yours yourself he him his she her hers it its itself they them their theirs there here one ones s t d m ll re ve
    am is are was were be been being do does did done doing have has had having can could will would shall should may
    might must of to in on at by for from with about as into onto over up out off through during per via within upon
    and or but if so then than because while whether though although however also too very just really quite even
    still yet already again what which who whom whose when where why how much many no not nor yes yeah yep nope
    ok okay oh um uh hmm well please hi hello hey thanks thank sorry sir madam guys anything something anyone someone
    anybody else actually maybe perhaps etc both other whereas unfortunately fortunately sure indeed certainly`,
  abbreviations: 'mr mrs ms dr st ave rd blvd inc ltd co jr sr vs approx prof mt e.g i.e u.s',

  yes: 'yes yeah yep true sure certainly absolutely',
  no: 'no nope false',
  negators: 'no not never none neither nor nothing nobody nowhere false lack lacks',
  noNegatesVerbs: false,
  excluders: 'without except excluding non',
  negativePrefixes: 'non un',
  opposites: {
    ...{ closed: 'open', shut: 'open', prohibited: 'allowed', forbidden: 'allowed', banned: 'allowed' },
    ...{ unavailable: 'available', unable: 'able', impossible: 'possible', inaccessible: 'accessible' },
    ...{ incompatible: 'compatible', unnecessary: 'necessary', optional: 'required', excluded: 'included' },
    ...{ unsupported: 'supported', unsuitable: 'suitable', unsafe: 'safe', disallowed: 'allowed' },
  },
  clauseBreaks: 'but however although though whereas while because otherwise unless so if',
  and: 'and plus',
  or: 'or',
  auxiliaries: 'am is are was were do does did have has had can could will would shall should may might must any',
  questionWords: 'what which who whom whose when where why how',
  pronouns: 'it its this that these those they them their there he him his she her one',
  personPronouns: 'he him his himself she her hers herself',
  thingPronouns: 'it its this that one',
  subjects: 'i we you he she it they there',
  firstSingular: 'i me my mine',
  firstPlural: 'we our ours',
  secondPerson: 'you your yours yourself',
  capitalsMarkNames: true,

  decimal: '.',
  numbers: {
    ...{ zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10 },
    ...{ eleven: 11, twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17 },
    ...{ eighteen: 18, nineteen: 19, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70 },
    ...{ eighty: 80, ninety: 90, hundred: 100, thousand: 1000, million: 1e6, half: 0.5, dozen: 12 },
  },
  units: {
    usd: '$ usd dollar dollars bucks',
    gbp: '£ gbp pound pounds',
    eur: '€ eur euro euros',
    inr: '₹ inr rs rupee rupees',
    percent: '% percent',
    second: 'second seconds sec secs',
    minute: 'minute minutes min mins',
    hour: 'hour hours hr hrs h',
    day: 'day days',
    week: 'week weeks',
    month: 'month months',
    year: 'year years yr yrs',
    mile: 'mile miles mi',
    km: 'km kilometer kilometers kilometre kilometres',
    cm: 'cm centimeter centimeters centimetre centimetres',
    mm: 'mm millimeter millimeters millimetre millimetres',
    inch: 'inch inches',
    foot: 'foot feet ft',
    kg: 'kg kilo kilos kilogram kilograms',
    gram: 'g gram grams',
    lb: 'lb lbs',
    oz: 'oz ounce ounces',
    mb: 'mb megabyte megabytes',
    gb: 'gb gigabyte gigabytes',
    tb: 'tb terabyte terabytes',
  },
  clock: { am: 'am', pm: 'pm', mark: 'oclock o', named: { noon: 720, midday: 720, midnight: 0 } },
  days: [
    'Monday mondays mon',
    'Tuesday tuesdays tue tues',
    'Wednesday wednesdays wed weds',
    'Thursday thursdays thu thur thurs',
    'Friday fridays fri',
    'Saturday saturdays sat',
    'Sunday sundays sun',
  ],
  doubtfulDays: '',
  dayGroups: [
    { phrases: ['weekday|weekdays'], days: [0, 1, 2, 3, 4] },
    { phrases: ['weekend|weekends'], days: [5, 6] },
    { phrases: ['daily|everyday', 'every|each day', 'seven|7 days a week'], days: [0, 1, 2, 3, 4, 5, 6] },
  ],
  through: 'to into through thru till until',
  between: 'between',
} satisfies Partial<LanguageData>;
