import type { DraftData } from '../draft-data.ts';

const drafts: DraftData = {
  ranks: [
    'becario/pasante/aprendiz júnior/ayudante/asistente sénior/gerente director/jefe',
    'principiante/básico intermedio avanzado/experto',
  ],
  contrasts: [
    'interior exterior',
    'antes después',
    'mínimo máximo',
    'barato/económico caro',
    'menor/inferior mayor/superior',
    'público privado',
    'hombre/masculino mujer/femenino',
    'niño adulto',
    'caliente frío',
    'nuevo viejo/antiguo',
    'crédito débito',
    'delantero trasero',
    'mañana tarde noche',
    'diario semanal mensual anual',
    'norte sur oeste',
    'primavera verano otoño invierno',
    'importación exportación',
    'automático manual',
    'rojo verde azul amarillo negro blanco marrón rosa morado gris naranja',
    'enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre',
  ],
  per: 'por al cada',
  paying: 'pagar paga pagas pagan pago pagado abonar abona',
  absolutes: `todo toda todos todas siempre ilimitado ilimitada ilimitados ilimitadas mejor mejores garantizado
    garantizada entero entera mayoría experto experta perfecto perfecta solo solamente únicamente gratis gratuito
    gratuita gratuitos gratuitas bueno buena buen genial excelente`,
  contrasting: 'pero aunque',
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
  cues: {
    paid: [
      'suplemento|recargo|cargo|coste|costo|cuesta|cuestan|cobra|cobran|cobramos',
      'de pago',
      'pagar|paga|pagan más|aparte|extra',
      'hay|tengo|tiene|tienes que pagar',
    ],
    reasoning: [
      'el|la usuario|visitante|pregunta pregunta|preguntó|quiere|pide|es',
      'déjame|déjeme pensar|ver|comprobar',
      'debo|necesito|voy a? responder|contestar|decir',
      'paso a paso',
      'como una? ia',
      '^ hmm|veamos|pensemos|espera',
    ],
    attribution: ['^ el texto|extracto|sitio web? dice|indica|menciona que?'],
    citation: ['^ según * * texto|extracto|extractos|sitio|página|política'],
    promptEcho: ['el|este|ese texto|enunciado', 'en una sola? frase|oración'],
    courtesy: [
      '^ hay|necesita|necesitas|desea|deseas? algo más * * $',
      '^ tiene|tienes alguna otra pregunta|duda $',
      '^ en? qué? más? puedo ayudarte|ayudarle * $',
      '^ espero que * sirva|ayude * $',
    ],
    ignorance: [
      'no tengo|tenemos|hay|dispongo|disponemos * información|datos|detalles|nada',
      'no se? menciona|mencionan|especifica|especifican|indica|indican',
      'no lo sé|sabemos',
      'no sé|sabemos nada|si',
    ],
  },
};

export default drafts;
