import { stemmer } from '@orama/stemmers/spanish';
import { makeStemmer } from '../../text/stemmer.ts';
import type { LanguageData } from '../language-data.ts';

export const grammar = {
  stem: makeStemmer({
    stemmer,
    before: [
      [/([au])cion$/, '$1ción'],
      [/(?<=..)ais$/, 'áis'],
      [/(?<=..)eis$/, 'éis'],
    ],
    after: [
      [/(?<=...)([ae]n|[aeo]?s|[aeo])$/, ''],
      // Snowball strips too little from a short verb that starts with a vowel: "abrimos", "usado".
      [/^([aeiou][^aeiou]{1,3})([aei][rm]|[ai]d)$/, '$1'],
      [/(?<=...)i$/, ''],
      [/z$/, 'c'],
      [/(?<=..)qu$/, 'c'],
      [/(?<=..)gu$/, 'g'],
    ],
    irregular: `costar:cuesta abrir:abierto,apertura cerrar:cierra incluir:incluye ofrecer:ofrezco querer:quiero,quisiera
      tener:tiene,tengo,tuvo hacer:hago,hizo,hecho decir:dice,dijo,dicho,digo poner:pongo,puso,puesto servir:sirve
      pedir:pide devolver:devuelve,devuelto,devolución volver:vuelve encontrar:encuentra empezar:empieza
      comenzar:comienza probar:prueba mostrar:muestra cubrir:cubierto escribir:escrito morir:muere,murió,muerto,muerte
      nacer:nacimiento construir:construye,construcción elegir:elige recoger:recojo requerir:requiere atender:atiende
      recomendar:recomienda seguir:sigue conseguir:consigue medir:mide dormir:duerme jugar:juega pensar:piensa
      perder:pierde renovar:renueva producir:produjo,produzco,producción conocer:conozco traer:traigo,trajo
      descubrir:descubierto sustituir:sustituye contener:contiene,contuvo obtener:obtiene,obtuvo dirigir:dirijo
      mantener:mantiene,mantuvo convertir:convierte,convirtió durar:duración crear:creación usar:uso,usa,usan,usamos`,
    apart: `mesa,mesas casa,casas moda,modas puerto,puertos libro,libros plazo,plazos pasta,pastas cuenta,cuentas
      costa,costas copia,copias pesa,pesas media,medias marzo llave,llaves banco,bancos partido,partidos
      verano,veranos tarde,tardes morado,morada ayudante,ayudantes importe,importes manta,mantas coser informe,informes
      operador,operadores representante,representantes pienso,piensos`,
  }),
  expansions: {
    ...{ al: 'a el', del: 'de el', q: 'que', xq: 'por que', pq: 'por que', tmb: 'también' },
    ...{ porfa: 'por favor', xfa: 'por favor', ud: 'usted', uds: 'ustedes', info: 'información', tfno: 'teléfono' },
    ...{ finde: 'fin de semana', findes: 'fines de semana', vs: 'versus' },
  },
  elisions: {},
  matchesPieces: true,
  compoundHeads: '',
  stop: `el la los las lo un una uno unos unas este esta esto estos estas ese esa eso esos esas aquel aquella aquello
    aquellos aquellas algún alguna alguno algunos algunas cada cualquier cualquiera otro otra otros otras tal tales
    yo me mi mis mío mía conmigo nosotros nosotras nos nuestro nuestra nuestros nuestras tú te ti tus tuyo tuya usted
    ustedes vos vosotros vosotras os vuestro vuestra vuestros vuestras ella ello ellos ellas le les se su sus suyo suya
    aquí acá ahí allí allá ser soy eres es somos sois son era eran fue fueron sido siendo sea sean será serán sería
    serían fuera estar estoy estamos estáis están estaba estaban estuvo estuvieron estén estará haber hay he has ha hemos
    habéis han había habían hubo haya habrá habría tener tengo tienes tiene tenemos tenéis tienen tenía tenían tuvo
    tuvieron tendría poder puedo puedes puede podemos podéis pueden podía podían pudo podría podrían podrías pueda
    puedan podrá debo debe debes debemos deben debería hacer hago haces hace hacemos hacéis hacen hizo hicieron
    a ante con de desde durante en entre hacia hasta mediante para por según sobre tras y e o u pero sino si entonces
    que porque pues aunque mientras embargo también además muy tan tanto más ya aún todavía incluso realmente
    cuál cuáles quién quiénes cuyo cuya cuyos cuyas cuándo dónde adónde cómo cuánto cuánta cuántos cuántas cuán
    no ni vale ok oh eh ah favor hola gracias perdón señor señora algo alguien quizá quizás acaso etc ambos ambas
    claro así lamentablemente desafortunadamente afortunadamente efectivamente`,
  abbreviations:
    'sr sra srta dr dra ud uds av avda pza núm tel tfno aprox pág ej p dto ee uu s.a s.l lun mié jue vie sáb dom',

  yes: 'sí claro cierto verdadero efectivamente',
  no: 'no falso',
  negators: 'no nunca jamás ni nada nadie ningún ninguno ninguna tampoco falso carece carecen carecemos',
  noNegatesVerbs: true,
  excluders: 'sin excepto salvo exceptuando',
  negativePrefixes: '',
  opposites: Object.fromEntries(
    Object.entries({
      abierto: 'cerrado cerrada cerrados cerradas cerramos cerráis cierra cierran',
      permitido: 'prohibido prohibida prohibidos prohibidas prohíbe prohíben',
      posible: 'imposible',
      disponible: 'indisponible',
      accesible: 'inaccesible inaccesibles',
      compatible: 'incompatible incompatibles',
      necesario: 'innecesario innecesaria',
      obligatorio: 'opcional opcionales',
      incluido: 'excluido excluida excluidos excluidas',
      adecuado: 'inadecuado inadecuada',
    }).flatMap(([word, forms]) => forms.split(' ').map((form) => [form, word])),
  ),
  clauseBreaks: 'pero sino aunque mientras porque si',
  and: 'y e',
  or: 'o u',

  auxiliaries: `soy eres es somos sois son era eran fue fueron será sería está estamos estáis están hay ha han hemos
    tengo tienes tiene tenemos tenéis tienen puedo puedes puede podemos podéis pueden podría podrían debo debe deben
    hace haces hacemos hacéis hacen cuesta cuestan tarda tardan dura duran incluye incluyen ofrece ofrecen ofrecemos`,
  questionWords: 'qué cuál cuáles quién quiénes cuándo dónde adónde cómo cuánto cuánta cuántos cuántas cuán',
  pronouns: 'esto eso ello ese esa esos esas este estos estas aquel aquello ella ellos ellas ahí allí allá su sus',
  personPronouns: 'ella su sus',
  thingPronouns: 'esto eso ello ese esa aquello',
  subjects: 'yo usted ustedes vos nosotros nosotras vosotros vosotras ella ellos ellas',
  firstSingular: 'yo mi mis mío mía conmigo soy estoy tengo puedo ofrezco hago',
  firstPlural: 'nosotros nosotras nuestro nuestra nuestros nuestras somos estamos tenemos podemos ofrecemos hacemos',
  secondPerson: 'tú tu tus te ti usted ustedes su sus vosotros vuestras',
  capitalsMarkNames: true,

  decimal: ',',
  numbers: {
    ...{ cero: 0, un: 1, uno: 1, una: 1, dos: 2, tres: 3, cuatro: 4, cinco: 5, seis: 6, siete: 7, ocho: 8, nueve: 9 },
    ...{ diez: 10, once: 11, doce: 12, trece: 13, catorce: 14, quince: 15, dieciséis: 16, diecisiete: 17 },
    ...{ dieciocho: 18, diecinueve: 19, veinte: 20, veintiún: 21, veintiuno: 21, veintiuna: 21, veintidós: 22 },
    ...{ veintitrés: 23, veinticuatro: 24, veinticinco: 25, veintiséis: 26, veintisiete: 27, veintiocho: 28 },
    ...{ veintinueve: 29, treinta: 30, cuarenta: 40, cincuenta: 50, sesenta: 60, setenta: 70, ochenta: 80 },
    ...{ noventa: 90, cien: 100, ciento: 100, mil: 1000, millón: 1e6, millones: 1e6, media: 0.5, docena: 12 },
    ...Object.fromEntries(
      'doscient trescient cuatrocient quinient seiscient setecient ochocient novecient'
        .split(' ')
        .flatMap((root, at) => ['os', 'as'].map((ending): [string, number] => [root + ending, (at + 2) * 100])),
    ),
  },
  units: {
    usd: '$ usd dólar dólares peso pesos',
    gbp: '£ gbp libra libras',
    eur: '€ eur euro euros',
    inr: '₹ inr rupia rupias',
    percent: '%',
    second: 'segundos seg',
    minute: 'minuto minutos min',
    hour: 'hora horas h hs hrs',
    day: 'día días',
    week: 'semana semanas',
    month: 'mes meses',
    year: 'año años',
    mile: 'milla millas',
    km: 'km kilómetro kilómetros',
    meter: 'm metro metros',
    cm: 'cm centímetro centímetros',
    mm: 'mm milímetro milímetros',
    inch: 'pulgada pulgadas',
    kg: 'kg kilo kilos kilogramo kilogramos',
    gram: 'g gramo gramos',
    liter: 'l litro litros',
    mb: 'mb megas megabyte megabytes',
    gb: 'gb gigas gigabyte gigabytes',
    tb: 'tb terabyte terabytes',
  },
  clock: {
    am: 'am mañana madrugada',
    pm: 'pm tarde noche',
    mark: 'h hs hrs horas',
    named: { mediodía: 720, medianoche: 0 },
    at: 'las',
    joins: 'de la',
  },
  days: [
    'lunes lun',
    'martes mar',
    'miércoles mié',
    'jueves jue',
    'viernes vie',
    'sábado sábados sáb',
    'domingo domingos dom',
  ],
  doubtfulDays: 'mar dom',
  dayGroups: [
    { phrases: ['entre semana', 'días de semana|diario'], days: [0, 1, 2, 3, 4] },
    { phrases: ['fin|fines de semana'], days: [5, 6] },
    {
      phrases: ['diariamente', 'a diario', 'todos los días', 'cada día', 'siete|7 días a|de la semana'],
      days: [0, 1, 2, 3, 4, 5, 6],
    },
  ],
  through: 'a hasta',
  between: 'entre',
} satisfies Partial<LanguageData>;
