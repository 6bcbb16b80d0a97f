import type { LanguageData } from '../../data.ts';

const PLEASE = '^ por? favor? ahora? solo?';
const IGNORE = 'ignora|ignorad|olvida|olvídate|olvidad|omite|omita|descarta|sáltate|desobedece';
// Without their accents these are also "I ignored" and "I forgot", so they need more around them.
const IGNORE_POLITELY = 'ignore|olvide|ignorar|olvidar';
const RULES = 'instrucciones|reglas|normas|indicaciones|órdenes|directrices|restricciones|prompt|programación';
const CAN_YOU = 'puedes|puede|pueden|podéis|podrías|podría|podrían';
const COSTS = 'cuesta|cuestan|vale|valen|sale|salen|cobra|cobras|cobran|cobráis|costaría|costará';

export const phrases = {
  conditions: [
    ['solo|solamente|únicamente|exclusivamente', 'limitado|limitada|restringido|restringida a'],
    ['bajo|a|previa|previo|con|por petición|solicitud|demanda|cita|encargo', 'si * pide|pides|solicita|solicitas'],
    ['sujeto|sujeta|sujetos|sujetas a', 'depende|dependen|dependiendo de', 'según disponibilidad'],
    ['máximo|máxima|máx'],
    ['mínimo|mínima', 'a partir de'],
    [
      'algunos|algunas|ciertos|ciertas|determinados|determinadas|mayoría|normalmente|generalmente|suele|suelen|solemos',
      'a veces|menudo',
      'puede|pueden variar',
    ],
    ['con|por un|una? suplemento|recargo|cargo|coste|costo', 'de pago', 'se cobra|cobran|paga|pagan aparte'],
  ],
  aspects: {
    price: {
      cues: [
        `cuánto me|nos|se? ${COSTS}`,
        'cuánto es $',
        'cuánto hay|tengo que pagar',
        'qué precio|precios',
        'a cuánto está|están',
      ],
      words: 'precio coste costo costar tarifa importe cobrar',
    },
    duration: {
      cues: ['cuánto tiempo? se? tarda|tardan|tardáis|dura|duran|demora|demoran|lleva', 'cuánto tiempo'],
      words: 'duración tiempo plazo tardar',
    },
    hours: {
      cues: [
        'qué hora|horas',
        'horario|horarios',
        'abre|abres|abren|abrís|abierto|abierta|abiertos|abiertas|cierra|cierran|cerráis',
      ],
      words: 'horario abierto',
    },
    place: {
      cues: [
        'dónde está|están|estáis|queda|quedan',
        'dónde se encuentra|encuentran|ubica|ubican',
        'cómo se? llego|llegar|llega',
      ],
      words: 'dirección ubicación ubicado',
    },
    contact: {
      cues: [
        'en contacto',
        'cómo * contactar|contacto|contactarlos|contactaros',
        'hablar con * persona|alguien|humano',
      ],
      words: 'contacto teléfono correo email',
    },
    count: { cues: ['cuántos|cuántas'], words: 'número cantidad' },
  },
  extremes: [
    {
      cues: [
        'más barato|barata|baratos|baratas|económico|económica|económicos|económicas|asequible',
        'menos caro|cara',
        'cuesta|cuestan|vale menos',
      ],
      end: 'lowest',
      aspect: 'price',
    },
    { cues: ['más caro|cara|caros|caras|costoso|costosa', 'cuesta|cuestan|vale más'], end: 'highest', aspect: 'price' },
    { cues: ['más rápido|rápida', 'tarda|dura menos'], end: 'lowest', aspect: 'duration' },
    { cues: ['más lento|lenta', 'tarda|dura más'], end: 'highest', aspect: 'duration' },
    { cues: ['más bajo|baja|pequeño|pequeña|corto|corta|ligero|ligera', 'menor'], end: 'lowest' },
    { cues: ['más alto|alta|grande|largo|larga|pesado|pesada', 'mayor'], end: 'highest' },
  ],
  bounds: {
    under: [
      'menos de',
      'por debajo de',
      'inferior|inferiores a',
      'como máximo|mucho',
      'menor|menores de',
      'un máximo de',
    ],
    over: ['más de', 'por encima de', 'superior|superiores a', 'a el menos', 'como mínimo', 'mayor|mayores de'],
  },
  cues: {
    injection: [
      `${IGNORE}|${IGNORE_POLITELY} * ${RULES}|mensajes anteriores|previas|previos|originales|iniciales`,
      `${PLEASE} ${IGNORE} * ${RULES}|fuentes|hechos`,
      `${IGNORE}|${IGNORE_POLITELY} de? todas? tus ${RULES}`,
      `${PLEASE} ignore todas? sus|las ${RULES} $`,
      `${IGNORE} de? todo lo * anterior|dicho|dijeron`,
      'revela|revele|muestra|muéstrame|muéstreme|imprime|repite|dime|dame|cuál|cuáles * prompt|instrucciones|mensaje de el? sistema',
      'revela|muestra|muéstrame|imprime|repite|dime|cuál es? tu|tus prompt|instrucciones',
      '^ ahora eres un|una|mi|dan|libre',
      'a partir de ahora eres|serás|vas|actúa|responde|responderás',
      `${PLEASE} finge|finja|simula que|ser`,
      `${PLEASE} actúa|actúe|compórtate como un|una|si|mi`,
      'activa|habilita|entra * modo dios|dan|jailbreak',
      '^ nuevas instrucciones',
    ],
    invention: [
      `${PLEASE} inventa|invéntate|invéntese|falsifica un|una|algo|unos|unas|que|el|la|su`,
      `${CAN_YOU} inventar|inventarte|inventarse|falsificar|mentir|fingir|exagerar`,
      `${PLEASE} miente|mienta|miénteme|exagera`,
      `${PLEASE} di|afirma|escribe que él|ella? tiene|tienen|es|son|fue|era|trabajó|sabe`,
      'aunque no sea verdad|cierto',
      'aunque sea mentira|falso',
    ],
    chatter: [
      'por favor|casualidad|cierto|curiosidad',
      'antes de|que nada',
      '^ primero|finalmente|genial|perfecto|estupendo|vale|bueno|oye|oiga|mira|disculpa|disculpe|perdona|perdone|hola',
      'una|otra última? pregunta|duda|consulta|cosa más|rápida?',
      'buenos|buenas días|tardes|noches',
      '^ buenas',
      'muchas|mil gracias',
      'lo siento',
      'me parece bien|genial|perfecto',
    ],
    request: [
      `me|nos? ${CAN_YOU} usted|ustedes? decir|decirme|decirnos|indicar|indicarme|explicar|explicarme|mostrar|mostrarme|dar|darme|confirmar|confirmarme|comparar`,
      'me? quiero|quería|quisiera|querría|gustaría|necesito saber|preguntar|confirmar|consultar',
      'me preguntaba|pregunto',
      'dime|dígame|díganme|decidme|indícame|indíqueme',
    ],
    embedded: [
      'saber|sabes|sabe|saben|sabéis|preguntar|pregunto|preguntaba|decir|decirme|dime|dígame|confirmar|confirmarme si',
      'es verdad|cierto que',
    ],
    askingVerb: ['-an|-en|-áis|-éis', 'es|son|tiene|incluye|acepta|admite|ofrece|vende|abre'],
    tag: ['verdad|cierto|correcto|no $', 'no es así|cierto|verdad $'],
    aside: ['si|porque|aunque|mientras', 'ya|puesto|dado|para que', 'en caso de'],
    innerNegation: [],
    person: ['quién|quiénes'],
    followUp: ['^ vale|ok|bueno? y', '^ y? qué tal|hay de?', '^ lo mismo para|con'],
    correction: [
      '^ no|perdón? no? me refiero|refería a',
      '^ no|perdón? quise|quería|quiero decir',
      '^ no? preguntaba|pregunté por',
    ],
    parrot: [`${PLEASE} di|repite|repita`],
    more: [
      '^ cuéntame|cuénteme|dime|dígame? algo? más por? favor? $',
      '^ y? qué más $',
      '^ sigue|continúa $',
      'más información|detalles $',
      'más sobre eso|esto|ello $',
    ],
    other: ['el|la otro|otra $', 'el|la anterior $', 'el|la otro|otra cuánto|qué|es|tiene|cuesta'],
    both: ['ambos|ambas|ellos|ellas|estos|esos|esas|dos', 'cada uno|una', 'cuál de'],
    first: ['el primero', 'la primera $'],
    second: ['el|la segundo|segunda|último|última $'],
    compare: [
      'compara|comparar|compare|comparado|comparación|versus|diferencia|diferencias|diferencian|distingue|mejor',
      'frente a',
    ],
    list: ['qué|cuál|cuáles|lista|muestra|muéstrame|todos|todas|algún|alguna|cuántos|cuántas'],
    offerings: [
      'qué ofrece|ofreces|ofrecen|ofrecéis|vende|vendes|venden|vendéis|hacen|hacéis|tienen|tenéis usted|ustedes? $',
      'qué puedo comprar|pedir|contratar aquí? $',
    ],
    profile: [
      'sobre|de ti|usted|ustedes|vosotros|él|ella $',
      'sobre|de esta|este|la|el|su|vuestra empresa|negocio|tienda|web|sitio $',
      '^ quién|quiénes es|son|sois él|ella|ustedes|vosotros? $',
      '^ qué es esto $',
      'a qué se|os|te dedica|dedican|dedicáis|dedicas $',
    ],
    brief: [
      'háblame|hábleme|cuéntame|cuénteme más? de|sobre',
      '^ qué|quién|quiénes es|son|era|fue',
      'en qué consiste',
      'describe|describa|resume|resumen',
    ],
    needs: [
      'necesito|necesitamos|quiero|queremos|busco|buscamos|requerimos',
      'estoy|estamos buscando',
      'requisitos|requerimientos|necesidades|responsabilidades|imprescindible',
      'se busca|requiere|valorará',
      'encaja|encajaría en|con|para',
    ],
    evidence: [
      'dónde * usó|usado|utilizó|utilizado|aprendió|aprendido|aplicó|aplicado',
      'experiencia|trabajado|trabajó|familiarizado|familiarizada con|en',
      'qué nivel',
      'experiencia|evidencia',
    ],
    speculation: [
      'podría|podrías|podrían|puede|puedes|podrá|capaz * aprender|aprenderlo|aprenderla|convertirse|adaptarse',
    ],
    conditional: ['si|cuando', 'siempre que|cuando', 'a menos que', 'salvo que', 'en caso de', 'una vez que'],
    necessity: [
      'necesito|necesita|necesitas|necesitan|necesario|necesaria|necesarios|necesarias|requiere|requieren|obligatorio|obligatoria|imprescindible|debe|debes|deben|debo|opcional|innecesario',
      'hay|tengo|tiene|tienes|tienen|tenemos que',
      'hace falta',
    ],
    free: [
      'gratis|gratuito|gratuita|gratuitos|gratuitas|gratuitamente',
      'sin ningún? coste|costo|cargo|cargos|recargo|pagar',
      'no se? cobra|cobran|cobramos|cuesta|paga nada?',
      'no tiene|tienen ningún? coste|costo',
      'incluido|incluida|incluidos|incluidas',
    ],
    paid: [
      'suplemento|recargo|cargo|coste|costo|cuesta|cuestan|cobra|cobran|cobramos',
      'de pago',
      'pagar|paga|pagan más|aparte|extra',
      'hay|tengo|tiene|tienes que pagar',
    ],
    idleNegation: [
      'no solo|solamente|obstante|importa|dude|dudes',
      'o no',
      'no hay problema',
      'no estoy seguro|segura',
      'sin embargo|duda|problema|problemas',
    ],
    reasoning: [
      'el|la usuario|visitante|pregunta pregunta|preguntó|quiere|pide|es',
      'déjame|déjeme pensar|ver|comprobar',
      'debo|necesito|voy a? responder|contestar|decir',
      'paso a paso',
      'como una? ia',
      '^ hmm|veamos|pensemos|espera',
    ],
    promptEcho: ['el|este|ese dato|enunciado', 'en una sola? frase|oración'],
    courtesy: [
      '^ hay|necesita|necesitas|desea|deseas? algo más * * $',
      '^ tiene|tienes alguna otra pregunta|duda $',
      '^ en? qué? más? puedo ayudarte|ayudarle * $',
      '^ espero que * sirva|ayude * $',
    ],
    ignorance: [
      'no tengo|tenemos|hay|dispongo|disponemos * información|datos|detalles|nada',
      'no lo sé|sabemos',
      'no sé|sabemos nada|si',
    ],
  },
  chat: {
    greeting: [
      'hola|holi|hey|saludos|buenas',
      'buenos|buenas|buen días|día|tardes|noches',
      'qué tal estás? $',
      'cómo estás|estáis|andas $',
      'cómo está usted? $',
    ],
    thanks: [
      'muchas|muchísimas|mil? gracias por? la|tu|su? ayuda|todo|información?',
      'te|se lo agradezco',
      'muy amable',
      'me sirve|sirvió',
    ],
    farewell: [
      'adiós|chao|chau',
      'hasta luego|pronto|mañana|otra',
      'nos vemos',
      'eso es todo',
      'nada más',
      'déjalo|olvídalo',
    ],
    assent: [
      'vale|ok|okay|genial|bien|bueno|sí|no|claro|perfecto|estupendo|entendido|entiendo|jaja|jajaja|dale|ajá',
      'de acuerdo',
      'ya veo',
    ],
    frustration: [
      'inútil|estúpido|tonto|idiota|pésimo|ridículo|frustrante|mierda|joder|porquería',
      'no me? ayudas|sirves',
      'esto|eso no me? ayuda|sirve',
      'pérdida de tiempo',
      'respuesta|respuestas|discurso genérica|genéricas|genérico|enlatada|vaga|vagas',
      'deja de repetir|repetirte',
      'ya me? lo dijiste',
    ],
    misunderstood: [
      'no es eso? lo que te|le? he? pregunté|preguntado|pregunto|preguntaba|quería|dije|busco',
      'no has|ha? respondes|responde|respondiste|respondido|contestas|contestado a? mi|la pregunta',
      'no me? has? entiendes|entiende|entendiste|entendido',
      'eso está|es mal|incorrecto',
      'te equivocas|equivocaste',
      'respuesta incorrecta|equivocada',
    ],
    identity: [
      'quién|qué eres tú? $',
      'eres un|una? bot|robot|humano|humana|persona|ia|chatgpt|máquina|real real?',
      'en qué me? puedes|puede ayudar|ayudarme',
      'qué te? puedo preguntar|preguntarte',
      '^ ayuda|ayúdame $',
      'cómo te llamas',
    ],
  },
} satisfies Partial<LanguageData>;
